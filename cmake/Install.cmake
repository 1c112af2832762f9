# Two components: "program", which is what the .deb holds, and "library". Neither records where it was installed.
include(CMakePackageConfigHelpers)

set(packageDir ${CMAKE_INSTALL_LIBDIR}/cmake/FFTExplorer)
set_target_properties(fftx_engine PROPERTIES EXPORT_NAME engine)
install(TARGETS fftx_engine EXPORT FFTExplorerTargets
  ARCHIVE COMPONENT library
  FILE_SET HEADERS COMPONENT library)
install(EXPORT FFTExplorerTargets NAMESPACE FFTExplorer:: DESTINATION ${packageDir} COMPONENT library)
write_basic_package_version_file(FFTExplorerConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/FFTExplorerConfig.cmake ${PROJECT_BINARY_DIR}/FFTExplorerConfigVersion.cmake
  DESTINATION ${packageDir} COMPONENT library)

if(NOT FFTX_BUILD_APP)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/fft-explorer)
install(TARGETS fft-explorer fft-explorer-sound)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(UNIX AND NOT APPLE)
  set(data ${CMAKE_INSTALL_DATAROOTDIR})
  configure_file(resources/linux/fft-explorer.1.in fft-explorer.1 @ONLY)
  file(ARCHIVE_CREATE OUTPUT ${PROJECT_BINARY_DIR}/fft-explorer.1.gz PATHS ${PROJECT_BINARY_DIR}/fft-explorer.1
    FORMAT raw COMPRESSION GZip)
  install(FILES ${PROJECT_BINARY_DIR}/fft-explorer.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES resources/icons/fft-explorer.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
  install(FILES resources/linux/fft-explorer.desktop DESTINATION ${data}/applications)
  install(FILES resources/linux/fft-explorer.xml DESTINATION ${data}/mime/packages)
  install(FILES resources/linux/org.fftexplorer.FFTExplorer.metainfo.xml DESTINATION ${data}/metainfo)
  include(cmake/Package.cmake)
endif()
