#include "panels/CodePanel.h"

#include "controls/CodeEditor.h"
#include "controls/Dialogs.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "documents/Project.h"

#include <QMenu>
#include <QPushButton>
#include <QRegularExpression>
#include <QShortcut>
#include <QStyle>

namespace fftx {
namespace {

std::string codeIn(const CodeEditor& editor) {
    const QString text = editor.toPlainText();
    return text.trimmed().isEmpty() ? std::string() : text.toStdString();
}

std::vector<int> linesNamedIn(const QString& message, const QString& part) {
    std::vector<int> lines;
    for (const QRegularExpressionMatch& match : QRegularExpression("\\b" + part + ":(\\d+):").globalMatch(message))
        lines.push_back(match.captured(1).toInt());
    return lines;
}

QString timeCodeBothWays(Pipeline& worker, Job job, const Progress& progress) {
    const auto timeText = [&] { return toQt(formatMilliseconds(worker.time(job, progress).transform.medianMs)); };
    job.transform.separateKernels = true;
    const QString separate = timeText();
    job.transform.separateKernels = false;
    if (!worker.run(job, progress).usesCallbacks)
        return CodePanel::tr("As separate kernels: %1. This library or route cannot use callbacks safely.")
            .arg(separate);
    return CodePanel::tr("As callbacks: %1. As separate kernels: %2.").arg(timeText(), separate);
}

} // namespace

CodePanel::CodePanel(Workspace& workspace) : m_workspace(workspace) {
    auto* layout = new QVBoxLayout(this);
    auto* help = TextLabel::wrapping(Tone::Muted);
    help->setText(tr("OpenCL C, run on every element. Change v: a number for real data, or v.x and v.y for complex. "
                     "You can read the indices i0, i1, …, the lengths n0, n1, … and user[]."));
    layout->addWidget(help);
    m_pre = addEditor("pre", tr("Before the transform (pre)"));
    m_post = addEditor("post", tr("After the transform (post)"));
    m_pre->setPlainText(toQt(workspace.settings().transform.pre));
    m_post->setPlainText(toQt(workspace.settings().transform.post));
    layout->addLayout(makeButtons());
    layout->addWidget(makeOptions());
    m_message->setObjectName("code-message");
    m_message->setAlignment(Qt::AlignTop);
    m_message->setMinimumHeight(3 * fontMetrics().height());
    layout->addWidget(m_message);

    new QShortcut(Qt::CTRL | Qt::Key_Return, this, this, &CodePanel::apply, Qt::WidgetWithChildrenShortcut);
    connect(m_pre, &QPlainTextEdit::textChanged, this, &CodePanel::showState);
    connect(m_post, &QPlainTextEdit::textChanged, this, &CodePanel::showState);
    connect(&workspace.store(), &SettingsStore::changed, this, &CodePanel::followSettings);
    connect(&workspace.runner(), &JobRunner::statusChanged, this, &CodePanel::showState);
    showState();
}

CodeEditor* CodePanel::addEditor(const QString& name, const QString& title) {
    auto* editor = new CodeEditor;
    editor->setObjectName(name);
    editor->setAccessibleName(title);
    layout()->addWidget(new QLabel(title));
    static_cast<QBoxLayout*>(layout())->addWidget(editor, 1);
    return editor;
}

QLayout* CodePanel::makeButtons() {
    auto* buttons = new QHBoxLayout;
    const auto addButton = [&](const char* name, const QString& text, const QString& tip) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        describeControl(button, text, tip);
        buttons->addWidget(button);
        return button;
    };
    auto* menu = new QMenu(this);
    addButton("code-examples", tr("Examples"), tr("Code to start from, written for the current axes."))->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillExamples(*menu); });

    m_compare =
        addButton("code-compare", tr("Compare timings"),
                  tr("Times the code as clFFT callbacks, which save a pass over memory, and as separate kernels."));
    connect(m_compare, &QPushButton::clicked, this, &CodePanel::compareTimings);
    m_apply = addButton("code-apply", tr("Apply"), tr("Compile and run the code (Ctrl+Enter)."));
    connect(m_apply, &QPushButton::clicked, this, &CodePanel::apply);
    return buttons;
}

QWidget* CodePanel::makeOptions() {
    auto* form = new SettingsForm(m_workspace);
    auto* file =
        form->addText("user-data", tr("User data"), tr("A file whose values the code sees as user[]."), tr("none"));
    QAction* browse = file->addAction(style()->standardIcon(QStyle::SP_DirOpenIcon), QLineEdit::TrailingPosition);
    browse->setText(tr("Choose a file"));
    connect(browse, &QAction::triggered, this, [this] {
        askForFile(this, m_workspace.preferences(), {tr("User data"), {tr("All files (*)")}},
                   [this](const QString& path) {
                       m_workspace.edit(tr("User data"),
                                        [&](Settings& settings) { settings.userDataPath = path.toStdString(); });
                   });
    });
    form->addSwitch("separate-kernels", tr("Always run as separate kernels"),
                    tr("Otherwise the code runs inside clFFT's own kernels, as callbacks, wherever that is safe."));
    return form;
}

std::vector<CodeExample> CodePanel::examples() const {
    const auto& resolved = m_workspace.draft().resolved;
    return resolved ? codeExamples(resolved->spec) : std::vector<CodeExample>();
}

void CodePanel::fillExamples(QMenu& menu) {
    menu.clear();
    for (const CodeExample& example : examples())
        menu.addAction(example.title, this,
                       [this, example] { replaceCode({example.isPost ? m_post : m_pre}, example.code); });
    menu.addSeparator();
    menu.addAction(tr("No code"), this, [this] { replaceCode({m_pre, m_post}, {}); });
}

void CodePanel::replaceCode(const std::vector<CodeEditor*>& editors, const std::string& code) {
    for (const CodeEditor* editor : editors) {
        if (const std::string old = codeIn(*editor);
            !old.empty() && std::ranges::count(examples(), old, &CodeExample::code) == 0)
            emit displacing(editor->toPlainText());
    }
    for (CodeEditor* editor : editors)
        editor->replaceText(toQt(code));
    m_workspace.edit(tr("Custom code"), [&](Settings& settings) {
        for (const CodeEditor* editor : editors)
            (editor == m_pre ? settings.transform.pre : settings.transform.post).assign(code);
    });
}

void CodePanel::apply() {
    m_workspace.edit(tr("Custom code"), [this](Settings& settings) {
        settings.transform.pre = codeIn(*m_pre);
        settings.transform.post = codeIn(*m_post);
    });
}

QStringList CodePanel::unappliedCode() const {
    const TransformSettings& applied = m_workspace.settings().transform;
    if (codeIn(*m_pre) == applied.pre && codeIn(*m_post) == applied.post)
        return {};
    return {m_pre->toPlainText(), m_post->toPlainText()};
}

void CodePanel::showUnappliedCode(const QStringList& texts) {
    if (texts.isEmpty())
        return;
    m_pre->replaceText(texts.value(0));
    m_post->replaceText(texts.value(1));
    emit wantsToBeSeen();
}

void CodePanel::followSettings(const Settings& before) {
    // Other changes leave code that is typed but not yet applied alone.
    const TransformSettings& now = m_workspace.settings().transform;
    const auto follow = [this](CodeEditor& editor, const std::string& old, const std::string& code) {
        if (code == old)
            return;
        if (const std::string typed = codeIn(editor); !typed.empty() && typed != old && typed != code)
            emit displacing(editor.toPlainText());
        editor.replaceText(toQt(code));
    };
    follow(*m_pre, before.transform.pre, now.pre);
    follow(*m_post, before.transform.post, now.post);
    if (!m_workspace.runner().isCurrent())
        m_comparison.clear();
    showState();
}

void CodePanel::showState() {
    const Settings& settings = m_workspace.settings();
    const bool isEdited = !unappliedCode().isEmpty();
    m_apply->setEnabled(isEdited);
    const RunState state = m_workspace.runner().state();
    const bool hasRun = state == RunState::Measuring || state == RunState::Done;
    m_compare->setEnabled(settings.transform.hasCustomCode() && hasRun && !isEdited && !m_isComparing);

    const auto& failure = m_workspace.runner().failure();
    const bool isRejected = failure && failure->code() == ErrorCode::UserCode;
    const QString complaint = isRejected ? toQt(failure->what()) : QString();
    for (CodeEditor* editor : {m_pre, m_post}) {
        // Marks move with the text as it is edited, so they are set only while the lines are those compiled.
        if (!isEdited || !isRejected)
            editor->markLines(linesNamedIn(complaint, editor->objectName()));
    }
    m_message->setTone(isRejected ? Tone::Bad : Tone::Normal);
    if (isRejected)
        m_message->setText(complaint.section('\n', 0, 5));
    else if (m_isComparing)
        m_message->setText(tr("Timing both ways…"));
    else
        m_message->setText(isEdited ? tr("Not applied yet.") : m_comparison);
}

void CodePanel::compareTimings() {
    m_isComparing = true;
    const auto answer = std::make_shared<QString>();
    m_workspace.runner().ask(
        [job = m_workspace.outcome().result.job, answer](Pipeline& worker, const Lane::Context& context) {
            *answer = timeCodeBothWays(worker, job, context.progress);
        },
        [this, answer, request = m_workspace.outcome().request](const std::optional<Error>& failure) {
            m_isComparing = false;
            if (failure)
                m_workspace.report(*failure);
            else if (m_workspace.runner().isCurrent() && m_workspace.outcome().request == request)
                m_comparison = *answer;
        });
}

void showKernelSource(Workspace& workspace, QWidget* parent) {
    const Draft& draft = workspace.draft();
    if (!draft.job || !draft.resolved) {
        workspace.report(Error(ErrorCode::Usage, "There is no transform yet.", "Open or generate some data first."));
        return;
    }
    const QString title = CodePanel::tr("Kernel source: %1").arg(toQt(describeTransform(draft.resolved->spec)));
    const auto source = std::make_shared<std::string>();
    workspace.runner().ask(
        [job = *draft.job, source](Pipeline& worker, const Lane::Context& context) {
            *source = worker.kernelSource(job, context.progress);
        },
        [&workspace, parent, title, source](const std::optional<Error>& failure) {
            if (failure)
                workspace.report(*failure);
            else if (source->empty())
                workspace.report(
                    Error(ErrorCode::Unsupported, "This library generated no OpenCL source.", "Choose clFFT."));
            else
                showText(parent, title, toQt(*source));
        });
}

} // namespace fftx
