#pragma once

// What the program and fft-explorer-sound agree on. The helper links nothing of ours, so this is only constants.
namespace fftx {

/// Prints a line for each audio input, the default first: its identity in hexadecimal, a space, and its name.
inline constexpr const char* listInputsOption = "--inputs";
/// With such an identity: writes what that input hears to the standard output, as a WAV of unknown length.
inline constexpr const char* recordOption = "--record";

/// The exit status of a recording, which ends in no other way but being killed.
enum class RecordingEnd { Missing = 10, Refused, Lost };

} // namespace fftx
