#include "formats/ForeignFormats.h"

#include "formats/FileTest.h"

#include <QByteArray>

#include <random>

namespace fftx {
namespace {

using namespace std::string_literals;

std::string foreignRefusalOf(const std::string& name, const std::string& head) {
    return refusalOf([&] {
        if (const auto error = foreignFormatRefusal(InputFile(name, QByteArray::fromStdString(head)), head))
            throw Error(*error);
    });
}

std::string widenedToUtf16(std::string_view text) {
    std::string wide;
    for (const char letter : text)
        wide += {letter, '\0'};
    return wide;
}

TEST(ForeignFormats, AreNamed) {
    const std::string ole = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\0\0"s;
    const std::string zip = "PK\3\4\x14\0"s + std::string(24, '\0');
    const std::string spice = "Title: rc\r\nDate: today\r\nPlotname: Transient Analysis\r\nFlags: real\r\n"
                              "No. Variables: 2\r\nNo. Points: 9\r\n";
    const std::string lecroy = "WAVEDESC\0\0\0\0\0\0\0\0LECROY_2_3\0"s;
    const std::string switches = bytesOf<std::int32_t>({1, 0, 0, 0});
    const std::string scale = bytesOf<double>({0.02}) + bytesOf<std::int32_t>({8, 0, 1, 1, 0, 1, 0, 1});
    const std::string oldScale = bytesOf<double>({500}) + bytesOf<std::int32_t>({7, 0});
    const std::vector<std::array<std::string, 3>> files{
        {"a.bin", bytesOf<std::int32_t>({4, 4096}) + switches + scale + scale, "Siglent"},
        {"a.bin", bytesOf<std::int32_t>({2}) + switches + scale + scale, "Siglent"},
        {"a.bin", switches + oldScale + oldScale, "Siglent"},
        {"a.bin", "<?xml version=\"1.0\"?>\n<Database FWVersion=\"\" SaveItemType=\"Data\">", "Rohde"},
        {"a.Wfm.bin", "\4\0\0\0"s, "Rohde"},
        {"a.Wfm.bin.gz", "\4\0\0\0"s, "Rohde"},
        {"a.tdms", "TDSm\x0E\0\0\0\x69\x12\0\0"s, "TDMS file"},
        {"a.tdms_index", "TDSh\x0E\0\0\0\x69\x12\0\0"s, "index of"},
        {"a.XLS", ole, "97-2003"},
        {"a.xlsx", ole, "password"},
        {"a.oib", ole, "microscope"},
        {"a", ole, "OLE"},
        {"a.xls", "<html xmlns:x=\"urn\">", "HTML"},
        {"a.xlsb", zip, ".xlsb"},
        {"a", zip + "mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "OpenDocument"},
        {"a", zip + "a.csv", "zip archive"},
        {"a", "GWYPGwyContainer\0"s, "Gwyddion"},
        {"a.raw", spice + "Values:\n", "SPICE"},
        {"a.raw", spice + "Binary:\n\0\0\0\0"s, "SPICE"},
        {"a.raw", widenedToUtf16(spice), "SPICE"},
        {"a", ":WFMPRE:BYT_NR 2;BIT_NR 16;", "Tektronix"},
        {"a", ":WFMP:NR_P 1000;:WFMP:BYT_N 1;", "Tektronix"},
        {"a.wfm", "\x0F\x0F:WFM#003\0"s, "Tektronix"},
        {"a.trc", lecroy, "LeCroy"},
        {"a.trc", "#9000001350" + lecroy, "LeCroy"},
        {"a.bin", "AG10\xE4\x1F\0\0\2\0\0\0\x8C\0\0\0"s, "Keysight"},
        {"a.bin", "AG03\xE4\x1F\0\0\0\0\0\0\1\0\0\0"s, "Keysight"},
        {"a.bin", "RG01\xE4\x1F\0\0\1\0\0\0\x8C\0\0\0"s, "Rigol"},
        {"a.wfm", "\xA5\xA5\x38\0DS2072"s, "Rigol"},
        {"SDS00001.bin", "\2\0\0\0\1\0\0\0"s, "Siglent"},
        {"a", "\x0E\3\x13\1\0\x10\0\0"s, "HDF4"},
        {"a", "GRIB\0\0\0\2\0\0\0\0"s, "GRIB"},
        {"a", "PAR1\x15\4\x15\x20", "Parquet"},
        {"a", "ABF2\0\0\6\2"s, "Axon"},
        {"a", "ZISRAWFILE\0\0"s, "CZI"},
        {"a.001", "\\*File list\r\n", "Nanoscope"},
        {"a", "\0\0\0\x20"s + "ftypM4A ", "M4A"},
        {"a", "\0\0\0\x18"s + "ftypheic", "HEIC"},
        {"a", "%PDF-1.7\n", "PDF"},
        {"a", std::string(257, '\0') + "ustar\0"s, "tar archive"},
        {"a.sigmf", std::string(257, '\0') + "ustar\0"s, "SigMF"},
        {"a", "BZh91AY&SY", "bzip2"},
        {"a", "\xFD"s + "7zXZ\0"s, "xz"}};
    for (const auto& [name, head, kind] : files)
        EXPECT_THAT(foreignRefusalOf(name, head), AllOf(HasSubstr(kind), testing::Not(HasSubstr("damaged")))) << kind;
}

TEST(ForeignFormats, TablesThatStartAlikePass) {
    for (const std::string start : {"Title: run 4\nDate: today", "PAR1,PAR2", "AG10,AG11", "GRIB;T", "TDSm,TDSh",
                                    "PK,PD", "ABF 1,ABF2", "P1 P2", "BZh1", "GWYP", "WAVEDESC,x", "WFMP,V"}) {
        for (const char* name : {"a.csv", "a.xls", "a.trc", "a.wfm", "a.raw"}) {
            EXPECT_EQ(foreignRefusalOf(name, start + "\n1,2\n3,4\n"), "") << start;
            EXPECT_EQ(foreignRefusalOf(name, "\xFF\xFE" + widenedToUtf16(start + "\n1,2\n")), "") << start;
        }
    }
}

TEST(ForeignFormats, SamplesThatStartAlikePass) {
    std::mt19937 random(1);
    for (std::string head : {"AG10", "RG01", "PK", "BZh", "TDSm", "PAR1", "GRIB", "\xA5\xA5", "\x80\x04", ""}) {
        EXPECT_EQ(foreignRefusalOf("a.bin", head + std::string(64, '\x7F')), "") << head;
        while (head.size() < 4096)
            head += char(random());
        EXPECT_EQ(foreignRefusalOf("a.bin", head), "") << head.substr(0, 4);
    }
    EXPECT_EQ(foreignRefusalOf("a.bin", std::string(4096, '\0')), "");
}

} // namespace
} // namespace fftx
