#pragma once

#include "controls/SettingsForm.h"
#include "panels/CodeExamples.h"

class QMenu;
class QPushButton;

namespace fftx {

class CodeEditor;

/// The editor for custom device code. Unlike other settings, code waits for Apply: half a statement is not worth a
/// compile.
class CodePanel : public QWidget {
    Q_OBJECT

public:
    explicit CodePanel(Workspace& workspace);

    /// The texts of both editors; empty if both are applied.
    QStringList unappliedCode() const;
    /// Puts such texts back, without applying them.
    void showUnappliedCode(const QStringList& texts);

signals:
    void wantsToBeSeen();
    /// Something other than typing is about to replace this text, which the user wrote.
    void displacing(const QString& text);

private:
    CodeEditor* addEditor(const QString& name, const QString& title);
    QWidget* makeOptions();
    QLayout* makeButtons();
    void fillExamples(QMenu& menu);
    /// Puts `code` in these editors and applies it. What is typed in another stays unapplied.
    void replaceCode(const std::vector<CodeEditor*>& editors, const std::string& code);
    std::vector<CodeExample> examples() const;
    void apply();
    void followSettings(const Settings& before);
    void showState();
    void compareTimings();

    Workspace& m_workspace;
    CodeEditor* m_pre = nullptr;
    CodeEditor* m_post = nullptr;
    QPushButton* m_apply = nullptr;
    QPushButton* m_compare = nullptr;
    TextLabel* m_message = TextLabel::wrapping();
    QString m_comparison;
    bool m_isComparing = false;
};

/// Fetches the OpenCL source that the library generated for the current settings, and shows it in a window.
void showKernelSource(Workspace& workspace, QWidget* parent);

} // namespace fftx
