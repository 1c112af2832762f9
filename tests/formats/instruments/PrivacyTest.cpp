#include "DicomFixture.h"
#include "DmFixture.h"
#include "EdfFixture.h"
#include "NiftiFixture.h"
#include "documents/Project.h"
#include "formats/FileTest.h"
#include "support/Program.h"

namespace fftx {
namespace {

class PlantedNames : public FileTest {
protected:
    static void expectNoName(const std::string& text) {
        EXPECT_THAT(text, testing::Not(HasSubstr(fixture::plantedName)));
    }
};

TEST_F(PlantedNames, ReachNoReportFigureOrProject) {
    const fixture::Dicom dicom =
        fixture::Dicom().with({{0x00281053, {"DS", "2"}}, {0x00281054, {"LO", fixture::plantedName}}});
    for (const std::string& bytes :
         {dicom.bytes(), fixture::Edf{.channels = {{"Fz"}, {"Cz"}}, .starts = {"+0", "+0.5", "+1.5"}}.bytes(),
          fixture::Nifti().header() + fixture::counting<std::int16_t>(24),
          fixture::Dm().bytes({{2, {3, 2}, fixture::counting<float>(6)}})}) {
        const std::string path = write("data", bytes);
        const ProgramResult info = runProgram({"info", path, "--json"});
        EXPECT_EQ(info.status, 0) << info.err;
        expectNoName(info.out + info.err);
        expectNoName(refusalOf(path, {{"variable", "none"}, {"channel", "none"}}));

        for (const char* figure : {"figure.svg", "figure.png"}) {
            const ProgramResult drawn = runProgram({"plot", path, "--backend", "fftw", "-o", pathOf(figure)});
            ASSERT_EQ(drawn.status, 0) << drawn.err;
            expectNoName(drawn.out + drawn.err + contentsOf(pathOf(figure)));
        }
        const std::optional<Project> project = readProject(pathOf("figure.png"));
        EXPECT_TRUE(project);
        expectNoName(formatProject(project.value_or(Project()), ""));
    }
}

TEST_F(PlantedNames, ReachNoRefusal) {
    const fixture::DicomElement name{"LO", fixture::plantedName};
    fixture::Dicom empty = fixture::Dicom().with({{0x00080016, name}});
    empty.data.erase(0x7FE00010);
    for (const fixture::Dicom& dicom :
         {empty, fixture::Dicom().compressed("4." + fixture::plantedName, {"none"}),
          fixture::Dicom().with({{0x00280008, name}}),
          fixture::Dicom().with({{0x00280002, fixture::dicomWords({3})}, {0x00280004, name}})}) {
        const ProgramResult info = runProgram({"info", write("a.dcm", dicom.bytes())});
        EXPECT_EQ(info.status, 1);
        EXPECT_EQ(std::ranges::count(info.out + info.err, '\n'), 1) << "The library must print nothing: " << info.err;
        expectNoName(info.out + info.err);
    }
}

} // namespace
} // namespace fftx
