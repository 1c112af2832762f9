<?xml version="1.0" encoding="UTF-8"?>
<!-- The types that shared-mime-info lacks. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fft-explorer-project">
    <comment>FFT Explorer project or lesson</comment>
    <icon name="fft-explorer"/>
    <sub-class-of type="application/json"/>
    <glob pattern="*.fftx"/>
    <glob pattern="*.fftlesson"/>
  </mime-type>
  <mime-type type="application/x-numpy-array">
    <comment>NumPy array</comment>
    <glob pattern="*.npy"/>
    <magic><match type="string" offset="0" value="\x93NUMPY"/></magic>
  </mime-type>
  <mime-type type="application/x-numpy-archive">
    <comment>NumPy archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.npz"/>
  </mime-type>
  <mime-type type="application/x-iq-samples">
    <comment>Radio samples (I/Q)</comment>
    <glob pattern="*.cu8"/>
    <glob pattern="*.cs8"/>
    <glob pattern="*.cs16"/>
    <glob pattern="*.cf32"/>
    <glob pattern="*.cfile"/>
  </mime-type>
  <mime-type type="application/x-sigmf">
    <comment>SigMF recording</comment>
    <glob pattern="*.sigmf-meta"/>
    <glob pattern="*.sigmf-data"/>
  </mime-type>
  <mime-type type="application/x-mrc">
    <comment>MRC map</comment>
    <glob pattern="*.mrc"/>
    <glob pattern="*.mrcs"/>
    <glob pattern="*.ccp4"/>
    <magic><match type="string" offset="208" value="MAP "/></magic>
  </mime-type>
  <mime-type type="application/x-matlab-data">
    <comment>MATLAB data</comment>
    <glob pattern="*.mat"/>
    <magic><match type="string" offset="0" value="MATLAB 5.0 MAT-file"/></magic>
  </mime-type>
</mime-info>
