set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME fft-explorer)
set(CPACK_PACKAGE_CONTACT "FFT Explorer maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "Shows the spectrum of a signal, image or volume, how fast an OpenCL device\ncomputed it, and how large its error is.")
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} program /)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, ffmpeg")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS openssh-client)

include(CPack)
