add_library(fftx_ui STATIC)
fftx_configure(fftx_ui <QtWidgets/QtWidgets>)
fftx_limit_optimisation(fftx_ui 1)
fftx_add_part(fftx_ui fftx_plots 2 <QtGui/QtGui>)
set_target_properties(fftx_ui PROPERTIES AUTOMOC ON)
target_include_directories(fftx_ui PUBLIC .)
target_link_libraries(fftx_ui
  PUBLIC fftx_internal fftx_sittings fftx_live Qt6::Widgets
    $<TARGET_NAME_IF_EXISTS:fftx_bench> $<TARGET_NAME_IF_EXISTS:fftx_worker> $<TARGET_NAME_IF_EXISTS:fftx_io>
  PRIVATE QCustomPlotQt6::QCustomPlotQt6 Qt6::PrintSupport Qt6::Svg)

foreach(folder theme scene paint canvas state controls compare export panels pages/explore pages/filter pages/bench
    pages/devices handout lessons shell)
  add_subdirectory(${folder})
endforeach()

# Every file in the folder is a lesson; their names give the order of the menu.
file(GLOB lessons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*.fftlesson)
qt_add_resources(fftx_ui lessons PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${lessons})

qt_add_resources(fftx_ui handout PREFIX / FILES handout/handout.html handout/handout.css handout/handout.js)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(fftx_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR}
  FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md)
