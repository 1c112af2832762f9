#include "FuzzTargets.h"

#include "io/NpyHeader.h"
#include "io/containers/ContainerFormats.h"

namespace fftx {
namespace {

std::vector<std::string> npySeeds() {
    using namespace std::string_literals;
    return {npyPreamble(DType::Int16, {2, 3}, Order::F) + std::string(12, '\1'),
            npyPreamble(DType::Complex64, {2}, Order::C) + std::string(16, '\x7F'),
            "\x93NUMPY\2\0\x34\0\0\0{'descr':'>f2','fortran_order':False,'shape':(2L,)}\nabcd"s};
}

} // namespace

std::vector<FuzzTarget> containerTargets() {
    return {{"npy", [](std::string_view bytes) { readEverything(npyFormat(), bytes); }, npySeeds()}};
}

} // namespace fftx
