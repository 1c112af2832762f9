#include <gtest/gtest.h>

#include <future>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    // clFFT releases its kernels at exit, after the main thread's locals are destroyed. Oclgrind writes to one of those
    // in every call, which corrupts the heap if this thread has called it before.
    return std::async(std::launch::async, [] { return RUN_ALL_TESTS(); }).get();
}
