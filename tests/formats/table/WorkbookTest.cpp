#include "formats/FileTest.h"
#include "formats/table/WorkbookParts.h"

namespace fftx {
namespace {

class Workbooks : public FileTest {
protected:
    std::string save(const std::vector<ZipMember>& members) const { return write("a.xlsx", zipOf(members)); }

    static std::string number(double value, int style = 0) {
        return fmt::format(R"(<c s="{}"><v>{}</v></c>)", style, value);
    }
    static std::string word(std::string_view text) {
        return fmt::format(R"(<c t="inlineStr"><is><t>{}</t></is></c>)", text);
    }
    static std::string row(const std::string& cells) { return "<row>" + cells + "</row>"; }

    /// The values count from 0.
    static std::string series(int count, const std::function<std::string(int)>& timeCell) {
        std::string rows = row(word("time") + word("U (V)"));
        for (int i = 0; i < count; ++i)
            rows += row(timeCell(i) + number(i));
        return rows;
    }
    static std::string tenths(int count) {
        return series(count, [](int i) { return number(i / 10.0); });
    }
};

TEST_F(Workbooks, ASheetIsReadAsATable) {
    const std::string rows = R"(<row r="1"><c r="A1" t="s"><v>2</v></c></row>
        <row r="4"><c r="C4" t="s"><v>0</v></c><c r="D4" t="s"><v>1</v></c></row>
        <row r="5"><c r="C5"><v>0</v></c><c r="D5"><v>2.5</v></c></row>
        <row r="6"><c r="C6"><f>C5+2</f><v>2</v></c><c r="D6"><v>-1.25E-7</v></c></row>
        <row r="7"><c r="C7"><v>4</v></c><c r="D7" t="e"><v>#DIV/0!</v></c></row>
        <row r="8"><c r="C8"><v>6</v></c></row>
        <row r="9"><c r="C9"><v>8</v></c><c r="D9" t="b"><v>1</v></c></row>
        <row r="10"><c r="C10"><v>10</v></c><c r="D10"><v>979</v></c></row>)";
    const std::string strings = "<si><r><t>Time</t></r><r><t> (ms)</t></r><rPh><t>hint</t></rPh></si>"
                                "<si><t>U&#10;(V)</t></si><si><t>Run 7, bench 2</t></si>";
    const std::string path = save(workbookParts({{"Data", rows}}, strings));
    const LoadedSource source = loadFile(path, {{"gaps", "zero"}});
    EXPECT_THAT(numbersOf(source), ElementsAre(2.5, -1.25e-7, 0, 0, 1, 979));
    EXPECT_EQ(source.info.gaps.missingValues, 2);
    EXPECT_EQ(source.data.axes[0], (Axis{"time", 0.002, 0, "s"}));
    EXPECT_EQ(source.data.unit, "V");
    EXPECT_THAT(source.data.warnings, IsEmpty());
    expectCutsAreNoticed(save(workbookParts({{"Data", tenths(20)}})));
}

TEST_F(Workbooks, OnlyNumbersTypedAsTextHaveADecimalMark) {
    const std::string rows = row(number(1.125)) + row(number(979)) + row(word("3,5")) + row("") + row(number(2.375));
    const LoadedSource source = loadFile(save(workbookParts({{"Data", row(number(7)) + row("") + row(number(1.125))}})),
                                         {{"gaps", "zero"}, {"decimal", "comma"}});
    EXPECT_THAT(numbersOf(source), ElementsAre(7, 0, 1.125));
    EXPECT_THAT(numbersOf(loadFile(save(workbookParts({{"Data", rows}})), {{"gaps", "zero"}})),
                ElementsAre(1.125, 979, 3.5, 0, 2.375));
}

TEST_F(Workbooks, NotesAndHiddenSheetsAreNotTheDefault) {
    const std::string path = save(workbookParts(
        {{"Notes", row(word("Bench") + number(3))}, {"Old", tenths(50), R"(state="hidden")"}, {"Data", tenths(20)}}));
    const LoadedSource source = loadFile(path);
    EXPECT_EQ(source.info.variable, "Data");
    EXPECT_EQ(source.info.variables.size(), 3U);
    EXPECT_EQ(numbersOf(source), countingTo(20));
    EXPECT_EQ(numbersOf(loadFile(path, {{"variable", "Old"}})), countingTo(50));
}

TEST_F(Workbooks, DatesFollowTheirStyleAndTheDateSystem) {
    const std::string styles = R"(<numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/>
        <numFmt numFmtId="165" formatCode="[Red]0.0&quot; days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>)";
    const auto hourly = [&](double start, int style, const std::string& properties) {
        const std::string rows = series(48, [&](int i) { return number(start + i / 24.0, style); });
        return loadFile(save(workbookParts({{"Data", rows}}, "", styles, properties)));
    };
    constexpr double newYear2024 = 1704067200;
    EXPECT_EQ(hourly(45292, 1, "").info.startDate, newYear2024);
    EXPECT_EQ(hourly(43830, 1, R"(<workbookPr date1904="1"/>)").info.startDate, newYear2024);
    EXPECT_EQ(hourly(45292, 1, "").data.axes[0].step, 3600);
    EXPECT_EQ(hourly(0, 2, "").data.axes[0].step, 3600);
    EXPECT_DOUBLE_EQ(hourly(0, 3, "").data.axes[0].step, 1 / 24.0);
}

TEST_F(Workbooks, AFormatMayGiveTheUnitAndDurationsAreDays) {
    const std::string styles = R"(<numFmts><numFmt numFmtId="164" formatCode="0.0&quot; ms&quot;"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>)";
    const auto sheet = [&](double step, int style) {
        return save(workbookParts({{"Data", series(48, [&](int i) { return number(i * step, style); })}}, "", styles));
    };
    EXPECT_DOUBLE_EQ(loadFile(sheet(0.5, 1)).data.axes[0].step, 5e-4);
    EXPECT_DOUBLE_EQ(loadFile(sheet(1e-3 / 86400, 0)).data.axes[0].step, 1e-3);
    EXPECT_THAT(refusalOf(sheet(1 / 24.0, 0)), HasSubstr("--time-unit day"));
}

TEST_F(Workbooks, LinesOfTextInOneColumnAreSplit) {
    const std::string rows =
        row(word("Time (ms);U (V)")) + row(word("0;1,5")) + row(word("2;-2")) + row(word("4;0,25"));
    const std::string path = save(workbookParts({{"Data", rows}}));
    EXPECT_THAT(numbersOf(loadFile(path)), ElementsAre(1.5, -2, 0.25));
    EXPECT_DOUBLE_EQ(loadFile(path, {{"separator", "semicolon"}}).data.axes[0].step, 0.002);
}

TEST_F(Workbooks, FormulasWithNoResultAreNamed) {
    for (const char* result : {"", "<v/>", "<v>0</v>"}) {
        const std::string rows = series(9, [&](int) { return fmt::format("<c><f>B1/10</f>{}</c>", result); });
        EXPECT_THAT(refusalOf(save(workbookParts({{"Data", rows}}, "", "", R"(<calcPr fullCalcOnLoad="1"/>)"))),
                    HasSubstr("no saved result"));
    }
}

TEST_F(Workbooks, AbsurdSizesAreRefusedWhetherStatedOrNot) {
    std::vector<ZipMember> members = workbookParts({{"Data", tenths(9) + std::string(1 << 20, ' ')}});
    members.back().isDeflated = true;
    EXPECT_EQ(numbersOf(loadFile(save(members))), countingTo(9));
    members.back().statedSize = 3U << 30;
    EXPECT_THAT(refusalOf(save(members)), HasSubstr("limit"));
    members.back().statedSize = 100'000;
    EXPECT_THAT(refusalOf(save(members)), HasSubstr("damaged"));
    members.back().statedSize.reset();
    for (const int part : {2, 3, 4}) {
        std::vector<ZipMember> others = members;
        others[part].isDeflated = true;
        others[part].statedSize = 3U << 30;
        EXPECT_THAT(refusalOf(save(others)), HasSubstr("limit")) << others[part].name;
    }
}

TEST_F(Workbooks, AbsurdXmlIsRefused) {
    const auto refusal = [&](const std::string& rows) { return refusalOf(save(workbookParts({{"Data", rows}}))); };
    std::string nested;
    std::string scattered;
    for (int i = 0; i < 1000; ++i) {
        nested += "<a>";
        scattered += row(R"(<c r="XFD1"><v>1</v></c>)");
    }
    EXPECT_THAT(refusal(nested), HasSubstr("XML"));
    EXPECT_THAT(refusal(scattered), HasSubstr("too far apart"));
    EXPECT_THAT(refusal(R"(<row r="9000000000"><c><v>1</v></c></row>)"), HasSubstr("row 9000000000"));
    EXPECT_THAT(refusal(row(R"(<c t="s"><v>5</v></c>)")), HasSubstr("missing"));
}

} // namespace
} // namespace fftx
