#pragma once

#include "formats/InputFile.h"
#include "formats/instruments/DicomItem.h"

class DcmDataset;

namespace fftx {

/// A parsed DICOM object. Its pixels and other long values stay in the file.
class DicomFile {
public:
    explicit DicomFile(const InputFile& file);
    ~DicomFile();

    static bool recognises(std::string_view head);

    const InputFile& file() const { return m_file; }
    DicomItem data() const;
    /// The identifier of the transfer syntax; empty if the file states none.
    const std::string& syntax() const { return m_syntax; }
    bool isBigEndian() const;
    /// Now or at some time before.
    bool isLossy() const { return data().text(DCM_LossyImageCompression) == "01"; }

    /// The item that holds `tag` for a frame: in the frame's functional group `group`, else in the shared one, else the
    /// data set itself.
    DicomItem holderOf(const DcmTagKey& tag, const DcmTagKey& group, Index frame) const;

private:
    /// Returns where the data set starts.
    Index readMetaInformation();
    void readDataSet(const InputFile& bytes, Index start);

    InputFile m_file;
    std::string m_syntax;
    std::unique_ptr<DcmDataset> m_data;
    DicomItem m_sharedGroups;
    std::vector<DicomItem> m_frameGroups;
};

} // namespace fftx
