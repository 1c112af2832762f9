#include "../shell/WindowTest.h"
#include "PlotDriver.h"
#include "theme/ColourMaps.h"

namespace fftx {
namespace {

class OpticsPlots : public WindowTest {
protected:
    PlotDriver openInput(const SettingTexts& texts) {
        launch(texts);
        awaitPicture();
        return {*m_window, "input"};
    }
};

TEST_F(OpticsPlots, AComplexFormulaShowsPhaseAsHueAndMagnitudeAsBrightness) {
    // Four upright bands. The first two have the same real part.
    const PlotDriver plot = openInput(
        {{"generate", "formula(n < 4 ? 4*exp(i) : n < 8 ? 4*exp(-i) : n < 12 ? 2*exp(i) : 0)"}, {"shape", "16x16"}});
    const QImage& image = plot.picture().image;
    const auto band = [&](int index) { return image.pixel(image.width() * (2 * index + 1) / 8, image.height() / 2); };
    // One radian lies 168.7 of 256 steps above -180 degrees.
    EXPECT_EQ(band(0), colourTable("cyclic")[168]);
    EXPECT_EQ(band(1), colourTable("cyclic")[87]);
    EXPECT_NEAR(qRed(band(2)), qRed(band(0)) / 2.0, 1);
    EXPECT_EQ(band(3), qRgb(0, 0, 0));
    plot.hover(plot.at(2, 8));
    EXPECT_TRUE(eventually([this] { return label("readout").find("phase: 57.29") != std::string::npos; }))
        << label("readout");
}

TEST_F(OpticsPlots, HiddenHandlesCannotBeDragged) {
    const PlotDriver plot = openInput({{"generate", "pulse:width=20"}, {"shape", "64x64"}, {"hide-handles", "true"}});
    plot.drag(plot.at(32 + 10, 32), plot.at(32 + 12, 32 + 9));
    EXPECT_EQ(settings().source.generator.parameters.at("width"), 20);
}

} // namespace
} // namespace fftx
