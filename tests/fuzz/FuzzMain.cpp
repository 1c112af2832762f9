#include "FuzzTargets.h"

#include <fftexplorer/Error.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

const fftx::FuzzTarget* chosenTarget = nullptr;

} // namespace

/// The last argument is the corpus folder. Its name chooses the target, and it is given that target's seeds.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::filesystem::path last = (*argv)[*argc - 1];
    const std::filesystem::path corpus = is_regular_file(last) ? last.parent_path() : last;
    const auto& targets = fftx::fuzzTargets();
    if (last == "--list") {
        for (const fftx::FuzzTarget& target : targets)
            std::cout << target.name << '\n';
        std::exit(0);
    }
    const auto found = std::ranges::find(targets, corpus.filename().string(), &fftx::FuzzTarget::name);
    if (found == targets.end()) {
        std::cerr << "The last argument must be a folder named after a target, or a file in one.\n";
        std::exit(2);
    }
    chosenTarget = &*found;
    create_directories(corpus);
    for (std::size_t i = 0; i < found->seeds.size(); ++i)
        std::ofstream(corpus / ("seed" + std::to_string(i)), std::ios::binary) << found->seeds[i];
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        chosenTarget->parse({reinterpret_cast<const char*>(data), size});
    } catch (const fftx::Error&) {
        // A clear refusal is a right answer.
    }
    return 0;
}
