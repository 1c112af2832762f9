#include "theme/Theme.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>
#include <gtest/gtest.h>

#include <clocale>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Keeps the tests away from the user's own preferences and recovery files.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    QApplication::setOrganizationName("fft-explorer-tests");
    const QApplication application(argc, argv);
    fftx::applyTypeface();
    std::setlocale(LC_NUMERIC, "C");
    return RUN_ALL_TESTS();
}
