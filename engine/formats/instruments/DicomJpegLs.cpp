#include "formats/instruments/DicomCodecs.h"

#include <charls/charls.h>

namespace fftx {

DecodedFrame decodeDicomJpegLs(CodedFrame& frame) {
    try {
        const charls::jpegls_decoder decoder(frame.bytes, true);
        const charls::frame_info& coded = decoder.frame_info();
        frame.requireLayout(coded.height, coded.width, coded.component_count);
        const bool isPlanar = decoder.interleave_mode() == charls::interleave_mode::none;
        const Array values = Array::zeros(coded.bits_per_sample <= 8 ? DType::UInt8 : DType::UInt16,
                                          isPlanar ? Shape{frame.samples, frame.rows, frame.columns}
                                                   : Shape{frame.rows, frame.columns, frame.samples});
        decoder.decode(values.base(), values.size() * elementBytes(values.dtype()));
        return {isPlanar ? withSamplesLast(values) : values, coded.bits_per_sample};
    } catch (const charls::jpegls_error&) {
        throw frame.undecodable("JPEG-LS");
    }
}

} // namespace fftx
