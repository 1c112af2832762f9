#pragma once

#include "Console.h"
#include "pipeline/Diagnosis.h"

// The part of `transform`'s report that says why it took its time.
namespace fftx {

Json diagnosisJson(const Diagnosis& diagnosis);
void printDiagnosis(const Diagnosis& diagnosis);

} // namespace fftx
