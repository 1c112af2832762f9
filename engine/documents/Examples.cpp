#include "documents/Examples.h"

#include "documents/SettingEdits.h"
#include "settings/SettingFields.h"

namespace fftx {

std::vector<Example> examples() {
    return {
        {"Diffraction", "A five-sided aperture, and the star that it makes of a point of light", exampleSettings()},
        {"A crystal lattice", "Its spots give the spacing and the angle of each set of planes",
         settingsFromTexts(
             {{"generate", "formula(exp(-(r/0.3)^6 + 0.6*(cos(2*pi*a*(0.9781*x + 0.2079*y))"
                           " + cos(2*pi*a*(0.3090*x + 0.9511*y)) + cos(2*pi*a*(0.7431*y - 0.6691*x))))):a=36"
                           "+noise:gain=0.3"},
              {"shape", "256x256"},
              {"step", "0.03,0.03"},
              {"unit", "nm"},
              {"detrend", "mean"},
              {"peaks", "3"}})},
        {"A distorted tone", "An amplifier that clips softly at 1 kHz: its harmonics, THD and noise",
         settingsFromTexts({{"generate", "formula(tanh(c*sin(2*pi*1000*t) + 0.01)/c):c=0.3+noise:gain=0.0003"},
                            {"shape", "4096"},
                            {"rate", "24000"},
                            {"value-unit", "V"},
                            {"detrend", "mean"},
                            {"window", "blackmanharris"},
                            {"scale", "amplitude"},
                            {"distortion", "true"}})},
        {"Two sweeps", "One rises and one falls, which only the spectrogram can tell",
         settingsFromTexts(
             {{"generate", "chirp:start=400,stop=14000+chirp:start=12000,stop=2000,gain=0.3+noise:gain=0.02"},
              {"shape", "32768"},
              {"rate", "8192"},
              {"segment", "512"},
              {"overlap", "384"},
              {"window", "hann"},
              {"scale", "amplitude"}})},
        {"A pulse and its sinc", "Drag the pulse narrower, and its spectrum spreads",
         settingsFromTexts({{"generate", "pulse:width=21"},
                            {"shape", "512"},
                            {"type", "c2c"},
                            {"linear", "true"},
                            {"view", "input,real,magnitude,phase"},
                            {"focus", "real"}})},
        {"A volume", "A five-sided column, with its spectrum cut in three planes",
         settingsFromTexts({{"generate", "polygon:diameter=18,hole=0"},
                            {"shape", "96x96x96"},
                            {"view", "input,magnitude,side,top"},
                            {"focus", "magnitude"}})},
    };
}

} // namespace fftx
