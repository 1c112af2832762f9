#include "formats/ForeignFormats.h"

#include <QRegularExpression>

namespace fftx {
namespace {

struct ForeignFormat {
    const char* kind;
    /// A regular expression for the first bytes. It must be long enough that no table or bare samples match by chance.
    const char* start;
    const char* advice;
    /// Where the bytes do not tell enough: a regular expression for the end of the name.
    const char* ending = nullptr;
};

constexpr const char* oleStart = R"(\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1)";
constexpr const char* zipStart = R"(PK(\x03\x04.\0|\x05\x06\0\0|\x07\x08PK))";
constexpr const char* binaryStart = R"((?!\xFF\xFE|\xFE\xFF)[^\0]*\0)";

constexpr const char* saveSheetAdvice = "Open it in Excel or LibreOffice, and save it as .xlsx or CSV.";
constexpr const char* scopeCsvAdvice = "Save the waveform on the oscilloscope again, with CSV as the format.";
constexpr const char* spiceAdvice =
    "Export the traces as text: File > Export data as text in LTspice, or wrdata in ngspice.";
constexpr const char* gwyddionAdvice = "Open it in Gwyddion, and save the channel as an ASCII data matrix (.txt).";
constexpr const char* bioFormatsAdvice = "Export it as OME-TIFF, from the microscope's program or Fiji's Bio-Formats.";
constexpr const char* pictureAdvice = "Open it in an image editor, and export it as PNG or TIFF.";
constexpr const char* unpackAdvice = "Unpack it, and open the file inside.";

/// The first match counts, so a kind comes before the container that it is built on.
constexpr ForeignFormat foreignFormats[] = {
    // Loggers and oscilloscopes
    {"a National Instruments TDMS file", R"(TDSm.\0\0\0)",
     "Export it as CSV or .xlsx from LabVIEW, DIAdem or Excel's TDM add-in, or as HDF5 with Python's npTDMS."},
    {"the index of a National Instruments TDMS file, with no samples", R"(TDSh.\0\0\0)",
     "Export the .tdms file beside it as CSV or .xlsx from LabVIEW, DIAdem or Excel's TDM add-in."},
    {"the header of a National Instruments TDM file", R"(.{0,3}<\?xml.{0,200}<usi:tdm)",
     "Export it as CSV or .xlsx from DIAdem or Excel's TDM add-in."},
    {"a Tektronix ISF waveform", R"((?i):?WFM(P|PRE|O|OUTPRE):\w+ [^;]*;|[12];(8|16);BIN\w*;R[IP];[LM]SB;)",
     "Save the waveform on the oscilloscope again, as a spreadsheet (CSV)."},
    {"a Tektronix WFM waveform", R"(..:WFM#\d{3}|:?LLWFM ?#\d)",
     "Save the waveform again as CSV, on the oscilloscope or in TekScope."},
    {"a Tektronix session", zipStart, "Recall it on the oscilloscope or in TekScope, and save the waveform as CSV.",
     R"(\.tss)"},
    {"a Tektronix spectrum analyser's recording", R"(<DataFile offset="\d|Tektronix RSA\d+ Data File)",
     "Open it in SignalVu, and save the acquisition as MAT or CSV."},
    {"a LeCroy waveform", R"(.{0,64}WAVEDESC.{8}(LECROY|WAVEACE)|.{0,64}WAVEDESC\0{8})",
     "Save the waveform again in the Excel or ASCII format, on the oscilloscope or in MAUI Studio."},
    {"a Keysight (Agilent) binary waveform", R"(AG\d\d.{4}.\0\0\0.\0\0\0)",
     "Save the waveform on the oscilloscope again, as CSV or HDF5."},
    {"a Rigol binary waveform", R"(RG\d\d.{4}.\0\0\0.\0\0\0)", scopeCsvAdvice},
    {"a Rigol WFM waveform", R"([\xA1\xA5]\xA5.\0|\x01\xFF\xFF\xFF|\x02\0\0\0)", scopeCsvAdvice, R"(\.wfm)"},
    // A version and an offset in the newer ones, four channels' switches, then scales with a prefix and a unit.
    {"a Siglent binary waveform",
     R"((..\0\0){0,2}([\0\x01]\0\0\0){4}(.{7}[\x3E-\x41][\x05-\x09]\0\0\0((.\0\0\0){7}|.\0\0\0)){2})", scopeCsvAdvice},
    {"a Siglent binary waveform", binaryStart, scopeCsvAdvice, R"(^(SDS\d{3}|usr_wf_data).*\.bin)"},
    {"an OWON binary waveform", R"(SPB[A-Z\d]{3}.{0,4}\0)", scopeCsvAdvice, R"(\.bin)"},
    {"the header of a Rohde & Schwarz waveform", R"(.{0,3}<\?xml.{0,200}<Database [^>]*SaveItemType=)",
     "Save the waveform on the oscilloscope again as CSV, and open the .Wfm.csv file."},
    {"a Rohde & Schwarz binary waveform", binaryStart, scopeCsvAdvice, R"(\.wfm\.bin)"},
    {"an oscilloscope's binary waveform", binaryStart, scopeCsvAdvice, R"(\.(wfm|isf|wdf|wvf))"},
    {"a PicoScope data file", binaryStart, "Open it in PicoScope, and save it as CSV or MATLAB.", R"(\.psdata)"},
    {"a Saleae Logic capture", R"(<SALEAE>.\0\0\0)", "Export the raw data from Logic as CSV."},
    {"a Saleae Logic capture", zipStart, "Export the raw data from Logic as CSV.", R"(\.sal)"},
    {"a sigrok session", zipStart, "Open it in PulseView, and export it as CSV or WAV.", R"(\.sr)"},
    {"an ASAM MDF measurement", R"((MDF     |UnFinMF )\d\.\d)", "Export it as CSV, MATLAB or HDF5, as with asammdf."},
    {"a Dewesoft recording", binaryStart, "Export it from DewesoftX as CSV or MATLAB.", R"(\.(dxd|dxz|d7d))"},
    {"an Axon (ABF) recording", R"(ABF2.{0,3}\0|ABF .{3}[\x3F\x40].\0)", "Save it from Clampfit as text (.atf)."},
    {"a seismic recording", binaryStart, "Convert it to WAV or text, as with ObsPy.", R"(\.(mseed|sac|segy|sgy))"},
    {"an SDRangel recording", binaryStart, "Record it again in SDRangel as WAV or SigMF.", R"(\.sdriq)"},

    // Simulators
    {"a SPICE raw file", R"((\xEF\xBB\xBF)?Title:.*\nPlotname:.*\nNo\. Variables:)", spiceAdvice},
    {"a SPICE raw file", R"((\xFF\xFE)?T\0i\0t\0l\0e\0:\0.*\n\0P\0l\0o\0t\0n\0a\0m\0e\0:)", spiceAdvice},

    // Microscopes
    {"a Gwyddion file", "GWY[OP]Gwy|Gwyddion (Simple|XYZ) Field 1", gwyddionAdvice},
    {"a Bruker Nanoscope scan", R"([\\?]\*(File|Force file|EC File) list)", gwyddionAdvice},
    {"a Nanonis scan", ":NANONIS_VERSION:", gwyddionAdvice},
    {"a Zeiss CZI image", R"(ZISRAWFILE\0)", bioFormatsAdvice},
    {"a Nikon ND2 image", R"(\xDA\xCE\xBE\x0A.{12}ND2 FILE)", bioFormatsAdvice},
    {"a Leica LIF image", R"(\x70\0\0\0.{4}\x2A.{4}<\0)", bioFormatsAdvice},
    {"a microscope's image in an OLE container", oleStart, bioFormatsAdvice, R"(\.(oib|zvi|txrm|txm|xrm))"},
    {"an FEI TIA series (SER)", R"(II\x97\x01[\x10\x20]\x02)", "Export it from TIA as TIFF or MRC."},
    {"an FEI TIA document", binaryStart, "Export it from TIA as TIFF or MRC.", R"(\.emi)"},
    {"a SER video", "LUCAM-RECORDER", "Export its frames as FITS or TIFF, as with Siril or SER Player."},
    {"an NRRD volume", R"(NRRD000\d\r?\n)", "Save it as NIfTI, as with 3D Slicer."},

    // Workbooks and other stores of numbers
    {"an Excel 97-2003 workbook (.xls)", oleStart, saveSheetAdvice, R"(\.xl[st])"},
    {"an early Excel worksheet (.xls)", R"(\x09[\0\x02\x04\x08][\x04-\x10]\0)", saveSheetAdvice, R"(\.xls)"},
    {"an Excel workbook with a password, or an .xls under another name", oleStart,
     "Open it in Excel or LibreOffice, and save it as .xlsx or CSV, without a password.", R"(\.xls[xmb])"},
    {"an OLE document, such as an Excel .xls workbook", oleStart,
     "Open it in the program that wrote it, and export the data as .xlsx, CSV or TIFF."},
    {"an Excel binary workbook (.xlsb)", zipStart, saveSheetAdvice, R"(\.xlsb)"},
    {"an Excel 2003 XML workbook", R"(.{0,3}<\?xml.*urn:schemas-microsoft-com:office:spreadsheet)", saveSheetAdvice},
    {"an OpenDocument spreadsheet (.ods)", R"(PK\x03\x04.{26}mimetype.{0,64}opendocument\.spreadsheet)",
     saveSheetAdvice},
    {"an OpenDocument spreadsheet (.ods)", zipStart, saveSheetAdvice, R"(\.ods)"},
    {"an Apple Numbers spreadsheet", zipStart, "Export it from Numbers as Excel or CSV.", R"(\.numbers)"},
    {"a web page (HTML)", R"((?i)(\xEF\xBB\xBF)?\s*<(!DOCTYPE html|html[\s>]))",
     "If it came from a download, fetch the raw file instead. If it holds a table, open it in Excel or LibreOffice and "
     "save it as CSV."},
    {"an Origin project", R"(CPYU?A \d\.\d)", "Export the worksheet from Origin as ASCII or Excel."},
    {"an Igor Pro file", binaryStart, "Save the wave from Igor Pro as delimited text or HDF5.", R"(\.(ibw|pxp))"},
    {"an HDF4 file", R"(\x0E\x03\x13\x01..\0)", "Convert it to HDF5 with h4toh5."},
    {"a GRIB file", R"(GRIB(...\x01\0\0|...\x02\0\0\0))", "Convert it to netCDF, as with grib_to_netcdf or cdo."},
    {"a Parquet table", R"(PAR1\x15[\0-\x06]\x15)", "Save it as CSV, as with pandas: read_parquet, then to_csv."},
    {"an Arrow (Feather) table", R"(ARROW1\0\0)", "Save it as CSV, as with pandas: read_feather, then to_csv."},
    {"an SQLite database", R"(SQLite format 3\0)", "Export the table as CSV, as with sqlite3 -csv -header."},
    {"a Python pickle", R"(\x80[\x02-\x05])", "Load it in Python, and save the array with numpy.save.",
     R"(\.(pkl|pickle))"},

    // Sound, video, pictures and documents
    {"an HEIC or AVIF picture", R"(\0\0..ftyp(hei[cxms]|m[is]f1|avi[fs]))", pictureAdvice},
    {"an MP4, M4A or QuickTime recording", R"(\0\0..ftyp)", "Convert its sound to WAV: ffmpeg -i FILE sound.wav"},
    {"an AVI, Matroska or WebM recording", R"(RIFF.{4}AVI LIST|\x1A\x45\xDF\xA3.{0,40}(matroska|webm))",
     "Convert its sound to WAV (ffmpeg -i FILE sound.wav), or its frames to PNG or TIFF."},
    {"sound in a codec such as AAC, WMA or AMR", binaryStart, "Convert it to WAV: ffmpeg -i FILE sound.wav",
     R"(\.(aac|e?ac3|amr|ape|dts|tta|wma|wv|dsf|dff))"},
    {"a Creative Voice recording", "Creative Voice File\\x1A", "Convert it to WAV: ffmpeg -i FILE sound.wav"},
    {"a WebP picture", "RIFF.{4}WEBPVP8", pictureAdvice},
    {"a GIF picture", "GIF8[79]a", pictureAdvice},
    {"a JPEG 2000 picture", R"(\0\0\0\x0CjP  \r\n|\xFF\x4F\xFF\x51\0)", pictureAdvice},
    {"a JPEG XL picture", R"(\0\0\0\x0CJXL \r\n)", pictureAdvice},
    {"an OpenEXR picture", R"(\x76\x2F\x31\x01\x02.\0\0)", pictureAdvice},
    {"a Photoshop document", R"(8BPS\0[\x01\x02]\0{6})", pictureAdvice},
    {"a Netpbm picture", R"(P[1-7fF]\s)", pictureAdvice, R"(\.p[abfgnp]m)"},
    {"a PDF document", R"(%PDF-\d\.\d)", "Save its numbers as CSV, or extract its pictures, as with pdfimages -png."},

    // Archives
    {"a SigMF archive", ".{257}ustar", "Unpack it with tar, and open the .sigmf-meta file inside.", R"(\.sigmf)"},
    {"a tar archive", R"(.{257}ustar(\0|  \0))", unpackAdvice},
    {"a zip archive", zipStart, unpackAdvice},
    {"a 7z archive", R"(7z\xBC\xAF\x27\x1C)", unpackAdvice},
    {"a RAR archive", R"(Rar!\x1A\x07)", unpackAdvice},
    {"compressed with bzip2", R"(BZh[1-9]1AY&SY)", "Unpack it with bunzip2."},
    {"compressed with xz", R"(\xFD7zXZ\0)", "Unpack it with unxz."},
    {"compressed with Zstandard", R"(\x28\xB5\x2F\xFD)", "Unpack it with unzstd."},
    {"compressed with LZ4", R"(\x04\x22\x4D\x18[\x40-\x7F])", "Unpack it with unlz4."},
};

} // namespace

std::optional<Error> foreignFormatRefusal(const InputFile& file, std::string_view head) {
    using Pattern = QRegularExpression;
    const QString bytes = QString::fromLatin1(head.data(), std::ssize(head));
    const QString name = QString::fromStdString(file.name());
    for (const ForeignFormat& format : foreignFormats) {
        if (format.ending &&
            !name.contains(Pattern(QString(format.ending) + R"((\.gz)?$)", Pattern::CaseInsensitiveOption)))
            continue;
        if (bytes.contains(Pattern(QString("^(?:%1)").arg(format.start), Pattern::DotMatchesEverythingOption)))
            return file.error(std::string("is ") + format.kind + ", which FFT Explorer does not read", format.advice);
    }
    return std::nullopt;
}

} // namespace fftx
