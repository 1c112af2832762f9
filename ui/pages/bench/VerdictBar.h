#pragma once

#include "bench/RunComparison.h"

#include <QWidget>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fftx {

class ChoiceBox;
class TextLabel;

/// Picks an old and a new run, and says whether the new one is slower. It is hidden unless there are two.
class VerdictBar : public QWidget {
    Q_OBJECT

public:
    VerdictBar();

    /// The latest two are compared, unless the user has picked among these very runs. The result points into them.
    std::optional<RunComparison> compare(std::span<const BenchResults> runs);

signals:
    /// compare() would now give another result.
    void picked();

private:
    void pick(std::string& side, std::string& other, const std::string& name);

    ChoiceBox* m_oldBox;
    ChoiceBox* m_newBox;
    TextLabel* m_verdict;
    std::vector<std::string> m_offered;
    std::string m_old;
    std::string m_new;
};

} // namespace fftx
