#include "export/ProjectInFigure.h"

#include "controls/PlainText.h"
#include "documents/FigureProject.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {

void withProjectInFigure(Workspace& workspace, const Project& project, const std::string& path,
                         const FigureStyle& style, const std::function<void(const FigureStyle&)>& use) {
    if (!canHoldProject(path)) {
        use(style);
        return;
    }
    const auto made = std::make_shared<FigureProjectText>();
    workspace.doFileWork(
        [=, modifiedMs = workspace.draft().modifiedMs] { *made = figureProjectText(project, path, modifiedMs); },
        [=, &workspace] {
            if (!made->warnings.empty())
                workspace.notices().post(Topic::Action,
                                         {Severity::Warning, toQt(fmt::format("{}", fmt::join(made->warnings, "\n")))});
            FigureStyle withProject = style;
            withProject.pngText[std::string(projectPngKeyword)] = made->text;
            use(withProject);
        });
}

} // namespace fftx
