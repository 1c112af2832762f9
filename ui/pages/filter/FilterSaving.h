#pragma once

#include "pages/filter/FilterPresenter.h"

// Each of these throws while the plots have nothing of the newest settings to show.
namespace fftx {

void askToSaveFilterResult(Workspace& workspace, const FilterPresenter& presenter, QWidget* window);
void askToSaveFilterFigure(Workspace& workspace, const FilterPresenter& presenter, FilterBoard& board);
void copyFilterFigure(Workspace& workspace, const FilterPresenter& presenter, const Zoom& zoom);

void askToSaveRaceChart(Workspace& workspace, FilterBoard& board);

} // namespace fftx
