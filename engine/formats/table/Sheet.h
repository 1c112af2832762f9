#pragma once

#include "core/Progress.h"
#include "formats/table/XmlPart.h"

#include <vector>

// A sheet is turned into text with tabs, so that it is read as any table is.
namespace fftx {

struct NumberStyle {
    enum Kind { Plain, Date, Clock };
    Kind kind = Plain;
    /// What the format writes after a plain number.
    std::string unit;
};

/// What the cells of a workbook's sheets refer to.
struct CellContext {
    std::vector<std::string> strings;
    std::vector<NumberStyle> styles;
    bool countsFrom1904 = false;
    /// The workbook asks to be calculated when it is opened, so the zeros of its formulas may be no results.
    bool isUncalculated = false;
};

std::vector<std::string> readSharedStrings(XmlPart part);
std::vector<NumberStyle> readNumberStyles(XmlPart part);

/// Longer texts are cut.
inline constexpr Index longestSheetString = 2000;

struct SheetText {
    /// A line for each row. Numbers have no decimal mark, and dates are as in ISO 8601.
    std::string text;
    /// The formulas with no result, and the first of them, such as "B2".
    Index uncalculatedCount = 0;
    std::string uncalculated;
};

SheetText readSheetText(const InputFile& xml, const CellContext& context, const Progress& progress);

/// The rows that hold numbers, and the most numbers in one. Estimated if `start` is not all of the `size` bytes.
Shape measureSheet(const InputFile& start, double size);

} // namespace fftx
