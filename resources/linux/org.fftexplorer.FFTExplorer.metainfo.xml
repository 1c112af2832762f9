<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fftexplorer.FFTExplorer</id>
  <name>FFT Explorer</name>
  <summary>Explore Fourier transforms on OpenCL devices</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      FFT Explorer shows the spectrum of a signal, image or volume, how fast your device computed it, and how large
      its error is, in one window.
    </p>
    <ul>
      <li>Opens oscilloscope exports, tables, audio, radio captures, images and scientific arrays with their units</li>
      <li>Measures levels and peaks, filters, and exports figures as PNG, SVG or PDF</li>
      <li>Compares devices and FFT libraries</li>
      <li>Teaches leakage, aliasing and diffraction through live lessons</li>
    </ul>
  </description>
  <launchable type="desktop-id">fft-explorer.desktop</launchable>
  <provides>
    <binary>fft-explorer</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
