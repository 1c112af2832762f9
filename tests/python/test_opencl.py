import numpy as np
import pyopencl as cl
import pyopencl.array as cla
import pyopencl.tools
import pytest
from oracle import assert_close, dft, half_spectrum, noise, real_from_half

from fftexplorer.opencl import FFT


@pytest.fixture(scope="module")
def queue():
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))


def view_of(array, host_view, host):
    """The elements of `array` that `host_view` takes of `host`."""
    offset = host_view.ctypes.data - host.ctypes.data
    shape, dtype, strides = host_view.shape, host_view.dtype, host_view.strides
    return cla.Array(array.queue, shape, dtype, strides=strides, data=array.base_data, offset=offset)


def direct(queue, *arrays, **options):
    """The library that compiles soonest."""
    return FFT(queue.context, queue, *arrays, backend="direct", **options)


def test_the_default_goes_both_ways_in_place(queue):
    x = noise((2, 8, 16), "F")
    data = cla.to_device(queue, x)
    transform = FFT(queue.context, queue, data, axes=(-1, -2))
    (event,) = transform.enqueue()
    event.wait()
    assert_close(data.get(), dft(x, [1, 2]))
    data.set(x)
    transform.enqueue(forward=False)
    assert_close(data.get(), dft(x, [1, 2], +1) / 128)
    assert (transform.t_shape, transform.batchsize, transform.route) == ((16, 8), 2, "native")
    assert transform.data is data
    assert transform.result is None


@pytest.mark.parametrize(
    ("order", "axes", "halved"), [("C", None, 1), ("F", None, 0), ("C", (0, 1), 0), ("C", (-1, 0), 1)]
)
def test_the_first_axis_is_halved_and_by_default_that_is_the_fastest(queue, order, axes, halved):
    x = np.asarray(noise((6, 7), "d"), order=order)
    expected = half_spectrum(x, [1 - halved, halved])
    spectrum = cla.zeros(queue, expected.shape, "D", order=order)
    direct(queue, in_array=cla.to_device(queue, x), out_array=spectrum, axes=axes, fast_math=True).enqueue()
    assert_close(spectrum.get(), expected)

    half = np.asarray(noise(expected.shape, "D"), order=order)
    spectrum.set(half)
    result = cla.zeros(queue, x.shape, "d", order=order)
    direct(queue, spectrum, result, axes, True).enqueue()
    assert_close(result.get(), real_from_half(half, [1 - halved, halved], x.shape[halved]) / 42)
    np.testing.assert_array_equal(spectrum.get(), half)


@pytest.mark.parametrize(
    ("shape", "axes", "index"),
    [
        ((3, 17, 4), (1,), np.s_[:]),
        ((2, 3, 4, 5), (0, 2), np.s_[:]),
        ((2, 3, 2, 3), (0, 1, 2, 3), np.s_[:]),
        ((20,), (0,), np.s_[1:]),
        ((9, 12), (1, 0), np.s_[7:1:-1, 1::2]),
    ],
)
def test_axes_offsets_and_lengths_that_gpyfft_refuses(queue, shape, axes, index):
    x = noise(shape, "F")
    data, result = cla.to_device(queue, x), cla.zeros(queue, shape, "F")
    direct(queue, view_of(data, x[index], x), view_of(result, x[index], x), axes).enqueue()
    values = result.get()
    assert_close(values[index], dft(x[index], axes))
    values[index] = 0
    assert not values.any()
    np.testing.assert_array_equal(data.get(), x)


def test_batches_keep_their_places_from_c_to_fortran_order(queue):
    x = noise((2, 3, 8), "F")
    result = cla.zeros(queue, x.shape, "F", order="F")
    FFT(queue.context, queue, cla.to_device(queue, x), result, axes=(2,), backend="clfft").enqueue()
    assert_close(result.get(), dft(x, [2]))


def test_real_rows_padded_for_their_spectra(queue):
    x = noise((4, 10), "f")
    data = cla.to_device(queue, x)
    direct(queue, data[:, :8], data.view("F"), axes=(1,)).enqueue()
    assert_close(data.get().view("F"), half_spectrum(x[:, :8], [1]))


def test_complex_to_real_reads_half_of_a_whole_spectrum(queue):
    x = noise(8, "f")
    result = cla.zeros(queue, 8, "f")
    direct(queue, cla.to_device(queue, dft(x, [0]).astype("F")), result, None, False, True, None).enqueue()
    assert_close(result.get(), x)


def test_a_last_axis_of_one_point_is_still_the_halved_one(queue):
    x = noise((16, 1), "f")
    result = cla.zeros(queue, (16, 1), "F")
    direct(queue, cla.to_device(queue, x), result).enqueue()
    assert_close(result.get(), dft(x, [0]))


@pytest.mark.parametrize("shift", [1, 16, 40, 64])
def test_arrays_that_share_a_buffer(queue, shift):
    x = noise(128, "F")
    data = cla.to_device(queue, x)
    origin = shift // 16 * 16
    part = cla.Array(queue, 128 - origin, "F", data=data.base_data.get_sub_region(origin * 8, (128 - origin) * 8))
    direct(queue, data[:40], part[shift - origin :][:40]).enqueue()
    values = data.get()
    assert_close(values[shift:][:40], dft(x[:40], [0]))
    np.testing.assert_array_equal(np.delete(values, range(shift, shift + 40)), np.delete(x, range(shift, shift + 40)))


@pytest.mark.parametrize(("length", "plans"), [(128, 1), (3, 4)])
def test_the_frames_of_a_stack_need_new_plans_only_for_new_alignments(queue, length, plans):
    x = noise((4, length), "F")
    stack = cla.to_device(queue, x, allocator=cl.tools.MemoryPool(cl.tools.ImmediateAllocator(queue)))
    transform = direct(queue, stack[0])
    for frame in range(4):
        transform.enqueue_arrays(stack[frame])
    assert_close(stack.get(), dft(x, [1]))
    assert transform._plans_for.cache_info().misses == plans


def test_no_enqueue_waits_and_other_queues_are_ordered_by_the_arrays_events(queue):
    x = noise(8, "F")
    data, result = cla.zeros(queue, 8, "F"), cla.zeros(queue, 8, "F")
    transform = direct(queue, data, result)
    other, gate = cl.CommandQueue(queue.context), cl.UserEvent(queue.context)
    upload = cl.enqueue_copy(other, data.data, x, wait_for=[gate], is_blocking=False)
    data.add_event(upload)
    other.flush()
    events = [transform.enqueue(forward=bool(turn % 2))[0] for turn in range(40)]
    queue.flush()
    assert all(event.command_execution_status != cl.command_execution_status.COMPLETE for event in events)
    gate.set_status(cl.command_execution_status.COMPLETE)
    assert_close(result.get(other), dft(x, [0]))


def test_it_waits_for_the_events_that_it_is_given(queue):
    data = cla.zeros(queue, 8, "F")
    transform, gate = direct(queue, data), cl.UserEvent(queue.context)
    (event,) = transform.enqueue(wait_for_events=[gate])
    cl.enqueue_copy(cl.CommandQueue(queue.context), data.data, np.ones(8, "F"))
    gate.set_status(cl.command_execution_status.COMPLETE)
    event.wait()
    assert_close(data.get(), dft(np.ones(8), [0]))


def test_mistakes_are_named(queue):
    def array(shape, dtype, on=queue):
        return cla.empty(on, shape, dtype)

    stranger = cl.CommandQueue(cl.Context(queue.context.devices))
    for error, words, arrays in [
        (TypeError, "PyOpenCL arrays", [np.zeros(8, "F")]),
        (TypeError, "int32", [array(8, "i")]),
        (ValueError, "needs an output", [array(8, "f")]),
        (TypeError, "must be complex64", [array(8, "F"), array(8, "D")]),
        (TypeError, "real=True", [array(5, "F"), array(8, "f")]),
        (ValueError, "first of the axes", [array((8, 8), "f"), array((8, 5), "F"), (0, 1)]),
        (ValueError, "has a spectrum of shape", [array(8, "f"), array(8, "F")]),
        (ValueError, "shape", [array(8, "F"), array(9, "F")]),
        (ValueError, "do not fit", [array(8, "F"), None, (1,)]),
        (ValueError, "repeated", [array(8, "F"), None, (0, -1)]),
        (ValueError, "another context", [array(8, "F", stranger)]),
        (ValueError, "reaches", [cla.Array(queue, 9, "F", data=array(8, "F").data)]),
    ]:
        with pytest.raises(error, match=words):
            direct(queue, *arrays)
    with pytest.raises(ValueError, match="made for"):
        direct(queue, array(8, "F")).enqueue_arrays(array(8, "D"))
    with pytest.raises(ValueError, match="OpenCL queue"):
        FFT(queue.context, queue, array(8, "F"), backend="fftw")
