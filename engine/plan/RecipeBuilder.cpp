#include "plan/RecipeBuilder.h"

#include "compute/Staging.h"
#include "core/Layouts.h"
#include "core/Names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace fftx {
namespace {

std::string describePass(const PassStep& step, Backend backend) {
    const Pass& pass = step.pass;
    Shape lengths;
    for (const Dim& axis : pass.axes)
        lengths.push_back(axis.length);
    const bool isInverse = pass.kind == Kind::C2C && pass.direction == Direction::Inverse;
    std::string text = fmt::format("{} {}{} {}", displayName(backend), isInverse ? "inverse " : "", nameOf(pass.kind),
                                   fmt::join(lengths, " × "));
    if (pass.batchCount() > 1)
        text += fmt::format(", batch {}", pass.batchCount());
    Index calls = 1;
    for (const Dim& loop : step.loops)
        calls *= loop.length;
    if (calls > 1)
        text += fmt::format(", called {} times", calls);
    return text + (pass.inPlace ? ", in place" : "") + (pass.pre || pass.post ? ", with callbacks" : "");
}

} // namespace

Operand RecipeBuilder::acquire(DType dtype, const Layout& layout) {
    const auto index = static_cast<std::size_t>(std::find(m_inUse.begin(), m_inUse.end(), false) - m_inUse.begin());
    if (index == m_inUse.size()) {
        m_inUse.push_back(true);
        m_recipe.scratchBytes.push_back(0);
    }
    m_inUse[index] = true;
    Operand operand{FirstScratchSlot + static_cast<int>(index), {dtype, layout}};
    m_recipe.scratchBytes[index] = std::max(m_recipe.scratchBytes[index], bufferBytes(operand.storage));
    m_recipe.largestScratchBytes = std::max(m_recipe.largestScratchBytes, m_recipe.scratchBytes[index]);
    m_recipe.largestElementCount = std::max(m_recipe.largestElementCount, extentOf(layout).end);
    return operand;
}

void RecipeBuilder::release(const Operand& operand) {
    m_inUse.at(operand.slot - FirstScratchSlot) = false;
}

RemapStep& RecipeBuilder::addRemap(const std::string& description, const Operand& from, const Operand& to,
                                   long double scale) {
    RemapStep step{description, from.slot, to.slot, {.from = from.storage, .to = to.storage, .scale = scale}, {}};
    return std::get<RemapStep>(m_recipe.steps.emplace_back(std::move(step)));
}

void RecipeBuilder::addPass(PassStep step) {
    step.description = describePass(step, m_library.backend());
    m_recipe.libraryScratchBytes += m_library.scratchBytes(step.pass);
    m_recipe.largestScratchBytes = std::max(m_recipe.largestScratchBytes, m_library.largestScratchBytes(step.pass));
    m_recipe.isCoarse = m_recipe.isCoarse || m_library.isCoarse(step.pass);
    m_recipe.usesCallbacks = m_recipe.usesCallbacks || step.pass.pre || step.pass.post;
    m_recipe.steps.emplace_back(std::move(step));
}

void RecipeBuilder::noteRoute(Route route, const std::string& reason) {
    m_recipe.isCoarse = m_recipe.isCoarse || route == Route::ChirpZ;
    if (route > m_recipe.route) {
        m_recipe.route = route;
        m_recipe.reason = reason;
    }
}

Recipe RecipeBuilder::finish() {
    for (Step& step : m_recipe.steps) {
        auto* const helper = std::get_if<RemapStep>(&step);
        if (helper != nullptr && m_library.compute()->limits().stagesThroughHost &&
            (helper->addTables || !isPlainCopy(helper->remap))) {
            helper->description += " (staged through the host)";
            m_recipe.isStaged = true;
        }
    }
    return std::move(m_recipe);
}

} // namespace fftx
