#include "formats/FileFormat.h"
#include "formats/FileTest.h"

#include <hdf5.h>
#include <matio.h>

#include <filesystem>

namespace fftx {
namespace {

class MatlabFiles : public FileTest {
protected:
    /// A real 3 x 2 "small", a complex 40 x 1 "signal", the rate "Fs" and a structure "s" with a cell in it.
    std::string workspace(mat_ft version, matio_compression compression) const {
        mat_t* file = Mat_CreateVer(pathOf("a.mat").c_str(), nullptr, version);
        const auto add = [&](matvar_t* variable) {
            Mat_VarWrite(file, variable, compression);
            Mat_VarFree(variable);
        };
        const auto matrix = [](const char* name, std::size_t rows, std::size_t columns, void* data, int flags = 0) {
            std::array lengths{rows, columns};
            return Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, lengths.data(), data, flags);
        };
        std::vector<double> counting = countingTo(41);
        mat_complex_split_t parts{&counting[0], &counting[1]};
        double rate = 8000;
        add(matrix("signal", 40, 1, &parts, MAT_F_COMPLEX));
        add(matrix("small", 3, 2, counting.data()));
        add(matrix("Fs", 1, 1, &rate));
        add(matrix("rows", 2, 18, counting.data()));
        if (version != MAT_FT_MAT4) {
            std::array<std::size_t, 2> one{1, 1};
            matvar_t* cell = Mat_VarCreate("runs", MAT_C_CELL, MAT_T_CELL, 2, one.data(), nullptr, 0);
            Mat_VarSetCell(cell, 0, matrix("", 1, 4, counting.data()));
            std::array fields{"runs"};
            matvar_t* structure = Mat_VarCreateStruct("s", 2, one.data(), fields.data(), 1);
            Mat_VarSetStructFieldByName(structure, "runs", 0, cell);
            add(structure);
        }
        Mat_Close(file);
        return pathOf("a.mat");
    }
};

TEST_F(MatlabFiles, EveryVersionGivesMatlabsShapeAndValues) {
    for (const auto& [version, compression] : {std::pair(MAT_FT_MAT4, MAT_COMPRESSION_NONE),
                                               {MAT_FT_MAT5, MAT_COMPRESSION_NONE},
                                               {MAT_FT_MAT5, MAT_COMPRESSION_ZLIB},
                                               {MAT_FT_MAT73, MAT_COMPRESSION_ZLIB}}) {
        SCOPED_TRACE(version);
        const std::string path = workspace(version, compression);
        const LoadedSource largest = loadFile(path);
        ASSERT_THAT(largest.info.shape, ElementsAre(40, 1));
        EXPECT_EQ(largest.data.values.value({7, 0}), std::complex(7.0, 8.0));
        EXPECT_EQ(largest.data.axes[0], (Axis{"time", 1 / 8000.0, 0, "s"}));
        EXPECT_THAT(numbersOf(loadFile(path, {{"excerpt-start", "7"}, {"excerpt-length", "2"}})),
                    ElementsAre(7, 8, 8, 9));

        EXPECT_THAT(numbersOf(loadFile(path, {{"variable", "rows"}, {"excerpt-start", "7"}, {"excerpt-length", "2"}})),
                    ElementsAre(14, 16, 15, 17));

        const LoadedSource small = loadFile(path, {{"variable", "small"}});
        EXPECT_THAT(numbersOf(small), ElementsAre(0, 3, 1, 4, 2, 5));
        EXPECT_EQ(small.data.axes[0].unit, "");
        if (version != MAT_FT_MAT4) {
            EXPECT_EQ(numbersOf(loadFile(path, {{"variable", "s.runs{1}"}})), countingTo(4));
        }
        expectCutsAreNoticed(path);
    }
}

TEST_F(MatlabFiles, RefusesAbsurdSizesAndOtherFiles) {
    std::string bytes = contentsOf(workspace(MAT_FT_MAT5, MAT_COMPRESSION_NONE));
    constexpr std::size_t firstLengths = 160;
    bytes.replace(firstLengths, 8, bytesOf<std::int32_t>({100000, 100000}));
    EXPECT_THAT(refusalOf(write("b.mat", bytes)), HasSubstr("too short"));
    EXPECT_THAT(refusalOf(write("c.mat", "# Created by Octave\n# name: a\n1 2 3\n")), HasSubstr("-v7"));
}

class Hdf5Files : public FileTest {
protected:
    void SetUp() override { start("a.h5"); }

    void start(const std::string& name) {
        m_name = name;
        m_file = H5Fcreate(pathOf(name).c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
        m_handles.push_back(m_file);
    }

    hid_t kept(hid_t handle) { return m_handles.emplace_back(handle); }

    hid_t add(const char* name, hid_t stored, const std::vector<hsize_t>& shape, hid_t given, const void* values) {
        const hid_t links = kept(H5Pcreate(H5P_LINK_CREATE));
        H5Pset_create_intermediate_group(links, 1);
        const hid_t space = kept(H5Screate_simple(int(shape.size()), shape.data(), nullptr));
        const hid_t dataset = kept(H5Dcreate2(m_file, name, stored, space, links, H5P_DEFAULT, H5P_DEFAULT));
        if (values)
            H5Dwrite(dataset, given, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
        return dataset;
    }

    void annotate(hid_t owner, const char* name, hid_t type, hsize_t count, const void* values) {
        const hid_t space = kept(H5Screate_simple(1, &count, nullptr));
        H5Awrite(kept(H5Acreate2(owner, name, type, space, H5P_DEFAULT, H5P_DEFAULT)), type, values);
    }

    std::string finish() {
        std::for_each(m_handles.rbegin(), m_handles.rend(), H5Idec_ref);
        m_handles.clear();
        return pathOf(m_name);
    }

    void describe(hid_t owner, const char* name, const char* text) {
        const hid_t type = kept(H5Tcopy(H5T_C_S1));
        H5Tset_size(type, H5T_VARIABLE);
        annotate(owner, name, type, 1, static_cast<const void*>(&text));
    }

    hid_t group(const char* name) { return kept(H5Gcreate2(m_file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)); }

    hid_t m_file = -1;

private:
    std::string m_name;
    std::vector<hid_t> m_handles;
};

TEST_F(Hdf5Files, FindsArraysInGroupsWithTheirAttributes) {
    const std::vector<double> counting = countingTo(24);
    const hid_t volume = add("run/volume", H5T_STD_I16BE, {2, 3, 4}, H5T_NATIVE_DOUBLE, counting.data());
    annotate(volume, "element_size_um", H5T_NATIVE_DOUBLE, 3, &counting[1]);
    const hid_t pair = kept(H5Tcreate(H5T_COMPOUND, 16));
    H5Tinsert(pair, "r", 0, H5T_NATIVE_DOUBLE);
    H5Tinsert(pair, "i", 8, H5T_NATIVE_DOUBLE);
    const hid_t signal = add("run/iq", pair, {3}, pair, counting.data());
    annotate(signal, "sample_rate", H5T_NATIVE_DOUBLE, 1, &counting[10]);
    describe(signal, "units", "Volt");
    const std::string path = finish();

    const LoadedSource largest = loadFile(path);
    EXPECT_EQ(largest.info.variable, "/run/volume");
    EXPECT_EQ(largest.info.storedType, "int16");
    EXPECT_EQ(numbersOf(largest), counting);
    EXPECT_THAT(largest.data.axes, ElementsAre(Axis{"z", 1, 0, "µm"}, Axis{"y", 2, 0, "µm"}, Axis{"x", 3, 0, "µm"}));
    const LoadedSource iq = loadFile(path, {{"variable", "iq"}, {"excerpt-start", "1"}});
    EXPECT_THAT(numbersOf(iq), ElementsAre(2, 3, 4, 5));
    EXPECT_EQ(iq.data.axes[0].step, 0.1);
    EXPECT_EQ(iq.data.unit, "V");
    expectCutsAreNoticed(path);
}

TEST_F(Hdf5Files, VeloxImagesAreCalibrated) {
    const std::string json = R"({"BinaryResult": {"PixelSize": {"width": "5e-009", "height": "6e-009"},
        "PixelUnitX": "m", "PixelUnitY": "m"}})";
    add("Data/Image/1/Data", H5T_STD_U16LE, {2, 3, 1}, H5T_NATIVE_DOUBLE, countingTo(6).data());
    add("Data/Image/1/Metadata", H5T_STD_U8LE, {json.size() + 1, 1}, H5T_NATIVE_UINT8, json.c_str());
    EXPECT_THAT(loadFile(finish()).data.axes,
                ElementsAre(Axis{"y", 6e-9, 0, "m"}, Axis{"x", 5e-9, 0, "m"}, Axis{"frame"}));
}

TEST_F(Hdf5Files, FollowsLinksToFilesBesideItAndNoFurther) {
    add("frames", H5T_NATIVE_FLOAT, {4, 6}, H5T_NATIVE_DOUBLE, countingTo(24).data());
    const std::string linked = finish();
    std::filesystem::create_directory(pathOf("run"));
    start("run/master.nxs");
    add("distance", H5T_NATIVE_FLOAT, {3}, H5T_NATIVE_DOUBLE, countingTo(3).data());
    H5Lcreate_external(linked.c_str(), "/frames", m_file, "data", H5P_DEFAULT, H5P_DEFAULT);
    H5Lcreate_external("master.nxs", "/", group("loop"), "back", H5P_DEFAULT, H5P_DEFAULT);
    const std::string master = finish();
    EXPECT_THAT(refusalOf(master), HasSubstr("a.h5\", which is not beside it"));
    EXPECT_EQ(numbersOf(loadFile(master, {{"variable", "/distance"}})), countingTo(3));

    std::filesystem::rename(linked, pathOf("run/a.h5"));
    EXPECT_EQ(loadFile(master).info.variable, "/data");
    EXPECT_EQ(numbersOf(loadFile(master)), countingTo(24));
    EXPECT_THAT(companionFiles(master), Contains(pathOf("run/a.h5")));
}

TEST_F(Hdf5Files, AVirtualArrayWithoutItsFileIsNotZeros) {
    const hsize_t length = 24;
    const hid_t space = kept(H5Screate_simple(1, &length, nullptr));
    const hid_t creation = kept(H5Pcreate(H5P_DATASET_CREATE));
    H5Pset_virtual(creation, space, "part.h5", "x", space);
    kept(H5Dcreate2(m_file, "whole", H5T_NATIVE_FLOAT, space, H5P_DEFAULT, creation, H5P_DEFAULT));
    const std::string path = finish();
    EXPECT_THAT(refusalOf(path), HasSubstr("\"part.h5\", which is missing"));
    start("part.h5");
    add("x", H5T_NATIVE_FLOAT, {24}, H5T_NATIVE_DOUBLE, countingTo(24).data());
    finish();
    EXPECT_EQ(numbersOf(loadFile(path)), countingTo(24));
}

TEST_F(Hdf5Files, NexusNamesItsSignalAndAxes) {
    const std::vector<double> counting = countingTo(100);
    add("dark", H5T_NATIVE_FLOAT, {10, 10}, H5T_NATIVE_DOUBLE, counting.data());
    const hid_t scan = group("scan");
    describe(scan, "NX_class", "NXdata");
    describe(scan, "signal", "counts");
    describe(scan, "axes", "q:.");
    add("scan/counts", H5T_NATIVE_INT, {5, 5}, H5T_NATIVE_DOUBLE, counting.data());
    describe(add("scan/q", H5T_NATIVE_DOUBLE, {5}, H5T_NATIVE_DOUBLE, &counting[3]), "units", "mm");
    const LoadedSource read = loadFile(finish());
    EXPECT_EQ(read.info.variable, "/scan/counts");
    EXPECT_EQ(read.data.axes[0], (Axis{"q", 1, 3, "mm", 0, {}, true}));
    EXPECT_EQ(read.data.axes[1].unit, "");
}

TEST_F(Hdf5Files, HyperspysAxesAreCalibrated) {
    add("Experiments/a/data", H5T_NATIVE_UINT8, {4, 6}, H5T_NATIVE_DOUBLE, countingTo(24).data());
    add("Experiments/a/original/gain", H5T_NATIVE_FLOAT, {40}, H5T_NATIVE_DOUBLE, countingTo(40).data());
    for (const auto& [name, scale] : {std::pair("Experiments/a/axis-0", 0.2), {"Experiments/a/axis-1", 0.5}}) {
        const hid_t axis = group(name);
        annotate(axis, "scale", H5T_NATIVE_DOUBLE, 1, &scale);
        annotate(axis, "offset", H5T_NATIVE_DOUBLE, 1, &scale);
        describe(axis, "units", "nm");
        describe(axis, "name", scale < 0.3 ? "y" : "x");
    }
    EXPECT_THAT(loadFile(finish()).data.axes, ElementsAre(Axis{"y", 0.2, 0.2, "nm"}, Axis{"x", 0.5, 0.5, "nm"}));
}

TEST_F(Hdf5Files, EachFieldOfRecordsIsAnArray) {
    const hsize_t two = 2;
    const hid_t record = kept(H5Tcreate(H5T_COMPOUND, 24));
    H5Tinsert(record, "index", 0, H5T_NATIVE_DOUBLE);
    H5Tinsert(record, "block", 8, kept(H5Tarray_create2(H5T_NATIVE_DOUBLE, 1, &two)));
    describe(add("df/table", record, {20}, record, countingTo(60).data()), "index_kind", "datetime64[ms]");
    add("df/_i_table/sorted", H5T_NATIVE_INT, {100}, H5T_NATIVE_DOUBLE, countingTo(100).data());
    const LoadedSource read = loadFile(finish(), {{"excerpt-start", "18"}, {"channel", "1"}});
    EXPECT_EQ(read.info.variable, "/df/table/block");
    EXPECT_THAT(numbersOf(read), ElementsAre(56, 59));
    EXPECT_DOUBLE_EQ(read.data.axes[0].step, 0.003);
}

TEST_F(Hdf5Files, AFrameOfPandasHasNamedChannelsAndItsDates) {
    const std::vector<double> counting = countingTo(40);
    describe(group("df"), "pandas_type", "frame");
    describe(add("df/axis1", H5T_NATIVE_INT64, {20}, H5T_NATIVE_DOUBLE, counting.data()), "kind", "integer");
    add("df/block0_values", H5T_NATIVE_DOUBLE, {20, 2}, H5T_NATIVE_DOUBLE, counting.data());
    const hid_t text = kept(H5Tcopy(H5T_C_S1));
    H5Tset_size(text, 4);
    add("df/block0_items", text, {2}, text, "tempwind");
    describe(add("df/block1_values", H5T_NATIVE_INT64, {20, 1}, H5T_NATIVE_DOUBLE, counting.data()), "value_type",
             "datetime64[us]");
    const LoadedSource read = loadFile(finish());
    EXPECT_DOUBLE_EQ(read.data.axes[0].step, 1e-6);
    EXPECT_THAT(read.data.axes[1].labels, ElementsAre("temp", "wind"));
}

TEST_F(Hdf5Files, NumbersKeepTheUnitsAndScalesNotedBesideThem) {
    const std::vector<double> counting = countingTo(40);
    const hid_t stepped = add("a", H5T_NATIVE_INT, {20}, H5T_NATIVE_DOUBLE, counting.data());
    annotate(stepped, "dt", H5T_NATIVE_DOUBLE, 1, &counting[2]);
    describe(stepped, "dt_units", "ms");
    const hid_t timed = add("b", H5T_NATIVE_INT, {20}, H5T_NATIVE_DOUBLE, counting.data());
    annotate(timed, "dt", H5T_NATIVE_DOUBLE, 1, &counting[4]);
    describe(timed, "time_unit", "ms");
    describe(add("c", H5T_NATIVE_INT, {20}, H5T_NATIVE_DOUBLE, counting.data()), "step", "8 ms");
    describe(add("d", H5T_NATIVE_INT, {20}, H5T_NATIVE_DOUBLE, counting.data()), "sampling_rate", "2 kHz");
    describe(group("g"), "time_units", "us");
    annotate(add("g/e", H5T_NATIVE_INT, {20}, H5T_NATIVE_DOUBLE, counting.data()), "dt", H5T_NATIVE_DOUBLE, 1,
             &counting[4]);
    describe(add("f", H5T_NATIVE_INT, {20}, H5T_NATIVE_DOUBLE, counting.data()), "dx", "3 mm");
    const hid_t recorded = add("series/data", H5T_NATIVE_SHORT, {20}, H5T_NATIVE_DOUBLE, counting.data());
    annotate(recorded, "conversion", H5T_NATIVE_DOUBLE, 1, &counting[3]);
    describe(recorded, "unit", "volts");
    annotate(add("series/starting_time", H5T_NATIVE_DOUBLE, {1}, H5T_NATIVE_DOUBLE, counting.data()), "rate",
             H5T_NATIVE_DOUBLE, 1, &counting[8]);
    const std::string path = finish();
    EXPECT_EQ(loadFile(path, {{"variable", "a"}}).data.axes[0].step, 0.002);
    for (const auto& [name, step] : {std::pair("b", 0.004), {"c", 0.008}, {"d", 0.0005}, {"e", 4e-6}, {"f", 3.0}})
        EXPECT_DOUBLE_EQ(loadFile(path, {{"variable", name}}).data.axes[0].step, step) << name;
    const LoadedSource series = loadFile(path, {{"variable", "data"}});
    EXPECT_EQ(numbersOf(series).back(), 57);
    EXPECT_EQ(series.data.axes[0].step, 0.125);
}

TEST_F(Hdf5Files, CountsAreNeverLabelledWithTheUnitOfTheirValues) {
    const std::vector<double> counting = countingTo(20);
    for (const char* name : {"scale", "gain"}) {
        const hid_t counts = add(name, H5T_NATIVE_SHORT, {20}, H5T_NATIVE_DOUBLE, counting.data());
        annotate(counts, name, H5T_NATIVE_DOUBLE, 1, &counting[3]);
        annotate(counts, "offset", H5T_NATIVE_DOUBLE, 1, &counting[1]);
        describe(counts, "units", "V");
    }
    annotate(add("marked", H5T_NATIVE_SHORT, {20}, H5T_NATIVE_DOUBLE, counting.data()), "nodata", H5T_NATIVE_DOUBLE, 1,
             &counting[7]);
    const std::string path = finish();
    const LoadedSource scaled = loadFile(path, {{"variable", "scale"}});
    EXPECT_EQ(numbersOf(scaled).back(), 19 * 3 + 1);
    EXPECT_EQ(scaled.data.unit, "V");
    EXPECT_EQ(loadFile(path, {{"variable", "marked"}}).info.gaps.missingValues, 1);
    const LoadedSource gained = loadFile(path, {{"variable", "gain"}});
    EXPECT_EQ(numbersOf(gained), counting);
    EXPECT_EQ(gained.data.unit, "");
    EXPECT_THAT(gained.data.warnings, ElementsAre(HasSubstr("stored counts")));
}

TEST_F(Hdf5Files, BerkeleysEmdGivesBinEdgesAndReciprocalAngstroms) {
    const std::vector<double> counting = countingTo(24);
    annotate(group("g"), "emd_group_type", H5T_NATIVE_DOUBLE, 1, &counting[1]);
    add("g/slice", H5T_NATIVE_DOUBLE, {4, 6}, H5T_NATIVE_DOUBLE, counting.data());
    describe(add("g/dim1", H5T_NATIVE_DOUBLE, {5}, H5T_NATIVE_DOUBLE, counting.data()), "units", "[n_m]");
    describe(add("g/dim2", H5T_NATIVE_DOUBLE, {6}, H5T_NATIVE_DOUBLE, counting.data()), "units", "1/A");
    EXPECT_THAT(loadFile(finish()).data.axes,
                ElementsAre(Axis{"dim1", 1, 0.5, "nm", 0, {}, true}, Axis{"dim2", 1, 0, "1/Å"}));
}

TEST_F(Hdf5Files, RefusesAnAbsurdArrayThatWasNeverWritten) {
    add("empty", H5T_NATIVE_FLOAT, {1000000, 1000000}, H5T_NATIVE_FLOAT, nullptr);
    EXPECT_THAT(refusalOf(finish()), HasSubstr("none of its values"));
}

} // namespace
} // namespace fftx
