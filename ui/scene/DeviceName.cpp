#include "scene/DeviceName.h"

#include <QRegularExpression>

namespace fftx {

QString plainDeviceName(const std::string& name) {
    static const QRegularExpression poclPrefix("^(pthread|cpu|basic)-([a-z0-9_.]+-)*");
    static const QRegularExpression clutter(R"(\((R|TM|tm)\)| (CPU )?@ .*| \d+-Core Processor| \(LLVM .*\))");
    QString plain = QString::fromStdString(name);
    const bool isPocl = poclPrefix.match(plain).hasMatch();
    plain = plain.remove(poclPrefix).remove(clutter).simplified();
    return plain.isEmpty() ? QString::fromStdString(name) : isPocl ? plain + " (PoCL)" : plain;
}

} // namespace fftx
