#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>

namespace fftx {
namespace {

namespace fs = std::filesystem;

/// A folder may use those before it. The folders of ui/ come next, and app/ last.
const std::vector<std::string> engineLayers{"engine/include",  "engine/core",     "engine/signal",  "engine/analysis",
                                            "engine/compute",  "engine/backends", "engine/plan",    "engine/filter",
                                            "engine/settings", "engine/jobs",     "engine/fold",    "engine/products",
                                            "engine/pipeline", "engine/python",   "engine/formats", "engine/documents",
                                            "engine/live",     "engine/worker",   "engine/bench",   "engine/sittings"};

struct IncludeLine {
    std::string file;
    std::string header;
    std::string from;
    /// Empty for another library's header.
    std::string to;
};

std::string layerOf(const std::string& file) {
    return file.starts_with("app/") ? "app" : file.substr(0, file.find('/', file.find('/') + 1));
}

std::size_t heightOf(const std::string& layer) {
    if (!layer.starts_with("engine/"))
        return engineLayers.size() + (layer == "app" ? 2 : 1);
    return std::find(engineLayers.begin(), engineLayers.end(), layer) - engineLayers.begin();
}

std::vector<IncludeLine> projectIncludes() {
    const fs::path root = FFTX_SOURCE_DIR;
    std::vector<IncludeLine> includes;
    for (const char* top : {"engine", "ui", "app"}) {
        for (const auto& entry : fs::recursive_directory_iterator(root / top)) {
            const fs::path& file = entry.path();
            std::ifstream text(file.extension() == ".h" || file.extension() == ".cpp" ? file : fs::path());
            for (std::string line; std::getline(text, line);) {
                if (!line.starts_with("#include "))
                    continue;
                IncludeLine include{file.lexically_relative(root).generic_string(),
                                    line.substr(10, line.find_first_of("\">", 10) - 10)};
                include.from = layerOf(include.file);
                for (const fs::path& base :
                     {file.parent_path(), root / "engine", root / "engine/include", root / "ui"}) {
                    const fs::path found = (base / include.header).lexically_normal();
                    if (include.to.empty() && fs::is_regular_file(found))
                        include.to = layerOf(found.lexically_relative(root).generic_string());
                }
                includes.push_back(include);
            }
        }
    }
    return includes;
}

TEST(Layers, AFolderUsesOnlyThoseBelowIt) {
    const std::vector<IncludeLine> includes = projectIncludes();
    ASSERT_GT(includes.size(), 1000U);
    for (const IncludeLine& include : includes) {
        ASSERT_NE(heightOf(include.from), engineLayers.size()) << include.from << " has no place in engineLayers";
        EXPECT_TRUE(include.to.empty() || heightOf(include.to) <= heightOf(include.from))
            << include.file << " includes " << include.header;
    }
}

TEST(Layers, NoFoldersUseEachOther) {
    std::map<std::string, std::set<std::string>> uses;
    for (const IncludeLine& include : projectIncludes()) {
        if (!include.to.empty() && include.to != include.from)
            uses[include.from].insert(include.to);
    }
    ASSERT_TRUE(uses.contains("ui/shell"));
    // Taking away the folders that use nothing else, over and over, leaves only those that lead into a circle.
    for (std::size_t rounds = uses.size(); rounds > 0; --rounds) {
        for (auto& folder : uses)
            std::erase_if(folder.second, [&](const std::string& used) { return !uses.contains(used); });
        std::erase_if(uses, [](const auto& folder) { return folder.second.empty(); });
    }
    EXPECT_TRUE(uses.empty()) << testing::PrintToString(uses);
}

TEST(Layers, TheWindowAnalysesNothing) {
    // These describe frames, axes, units and charts, and read no values.
    const std::set<std::string> descriptions{"analysis/Cells.h",        "analysis/Chart.h", "analysis/Frame.h",
                                             "analysis/LineSampling.h", "analysis/Scale.h", "analysis/UnitNames.h",
                                             "analysis/Units.h"};
    const std::set<std::string> numerical{"engine/analysis", "engine/compute", "engine/backends", "engine/plan"};
    for (const IncludeLine& include : projectIncludes()) {
        EXPECT_FALSE(include.from.starts_with("ui/") && numerical.contains(include.to) &&
                     !descriptions.contains(include.header))
            << include.file << " includes " << include.header;
    }
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(FFTX_SOURCE_DIR) / "ui")) {
        std::ifstream text(entry.is_regular_file() ? entry.path() : "");
        for (std::string line; std::getline(text, line);) {
            for (const char* call :
                 {"renderFrame(", "computeLevels(", "measuredLevels(", "measuredPeaks(", "rankedPeaks(",
                  "largestMagnitude(", "scaledAlong(", "partialSum(", "windowWeights(", ".derive("})
                EXPECT_EQ(line.find(call), std::string::npos) << entry.path() << line << ": ask for a product instead";
        }
    }
}

TEST(Layers, CommandsPrintOnlyThroughTheConsole) {
    for (const auto& entry : fs::directory_iterator(fs::path(FFTX_SOURCE_DIR) / "app")) {
        std::ifstream text(entry.path().extension() == ".cpp" && entry.path().stem() != "Console" ? entry.path() : "");
        for (std::string line; std::getline(text, line);) {
            for (const char* call : {"fmt::print", "printf(", "std::cout", "std::cerr"})
                EXPECT_EQ(line.find(call), std::string::npos) << entry.path() << line;
        }
    }
}

TEST(Layers, LibrariesStayInTheirFolders) {
    for (const IncludeLine& include : projectIncludes()) {
        const auto isAnyOf = [&](std::initializer_list<const char*> starts) {
            return include.to.empty() && std::any_of(starts.begin(), starts.end(), [&](const char* start) {
                       return include.header.starts_with(start);
                   });
        };
        bool isAllowed = true;
        if (isAnyOf({"CL/", "OpenCL/", "clFFT", "fftw3", "vkFFT", "cufft", "cuda"}))
            isAllowed = include.from == "engine/compute" || include.from == "engine/backends" ||
                        include.file.ends_with("fftexplorer/OpenCL.h");
        else if (isAnyOf({"qcustomplot"}))
            isAllowed = include.from == "ui/paint";
        else if (isAnyOf({"Q"}))
            isAllowed = heightOf(include.from) >= heightOf("engine/formats");
        EXPECT_TRUE(isAllowed) << include.file << " includes " << include.header;
    }
}

} // namespace
} // namespace fftx
