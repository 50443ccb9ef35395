// cuFFT in each type and layout, against sums made here. What a transform must not touch holds
// NaNs.
#include "expect.h"

#include <cufft.h>

#include <complex>
#include <vector>

using Number = std::complex<double>;
using Sizes = std::vector<int>;

enum Layout { APART, IN_PLACE, SPREAD, INTERLEAVED };

static int product(const Sizes &sizes) {
    int all = 1;
    for (const int size : sizes)
        all *= size;
    return all;
}

// The forward transform of a batch of dense arrays.
static std::vector<Number> spectrum(std::vector<Number> all, const Sizes &lengths) {
    int step = product(lengths);
    for (const int length : lengths) {
        std::vector<Number> next(all.size()), roots;
        for (int k = 0; k < length; k++)
            roots.push_back(std::polar(1., -2 * M_PI * k / length));
        step /= length;
        for (size_t at = 0; at < all.size(); at++)
            for (int k = 0, own = at / step % length; k < length; k++)
                next[at] += all[at + (k - own) * step] * roots[k * own % length];
        all = next;
    }
    return all;
}

// One side of a transform. It keeps `kept` elements of each line, of `parts` numbers each.
struct Side {
    Sizes lengths, sizes;
    int parts, kept, stride, distance, batch;

    Side(Sizes lengths, int batch, Layout layout, bool is_real, bool is_half, int gap)
        : lengths(lengths), sizes(lengths), parts(is_real ? 1 : 2), stride(1), batch(batch) {
        kept = sizes.back() = is_half ? lengths.back() / 2 + 1 : lengths.back();
        if (layout == IN_PLACE && is_real)
            sizes.back() = (kept / 2 + 1) * 2;
        if (layout == SPREAD)
            for (int &size : sizes)
                size += gap, stride = gap;
        distance = product(sizes) * stride;
        if (layout == INTERLEAVED)
            stride = batch, distance = 1;
    }

    int numbers() const { return ((batch - 1) * distance + product(sizes) * stride) * parts; }

    // Where an element of the dense batch is, or -1.
    int place(int at) const {
        int offset = 0, step = stride;
        if (at % lengths.back() >= kept)
            return -1;
        for (int axis = lengths.size(); axis--; at /= lengths[axis], step *= sizes[axis])
            offset += at % lengths[axis] * step;
        return (offset + at * distance) * parts;
    }
};

template <class Real>
static void check(Sizes lengths, int batch, Layout layout, bool is_real, bool is_forward) {
    std::vector<Number> signal(product(lengths) * batch);
    for (Number &value : signal)
        value = Number(rand() % 17 - 8, is_real ? 0 : rand() % 17 - 8) / 8.;
    const std::vector<Number> given = is_forward ? signal : spectrum(signal, lengths);
    const std::vector<Number> right = is_forward ? spectrum(signal, lengths) : signal;
    Side from(lengths, batch, layout, is_real && is_forward, is_real && !is_forward, 2);
    Side to(lengths, batch, layout, is_real && !is_forward, is_real && is_forward, 3);
    Real *in = managed<Real>(from.numbers()),
         *out = layout == IN_PLACE ? in : managed<Real>(to.numbers());
    std::fill_n(in, from.numbers(), NAN), std::fill_n(out, to.numbers(), NAN);
    for (size_t i = 0; i < given.size(); i++)
        if (const int at = from.place(i); at >= 0)
            in[at + from.parts - 1] = given[i].imag(), in[at] = given[i].real();

    const cufftType single = !is_real ? CUFFT_C2C : is_forward ? CUFFT_R2C : CUFFT_C2R;
    const cufftType type = cufftType(single | (sizeof(Real) == 8) << 6);
    const int rank = lengths.size(), direction = is_forward ? CUFFT_FORWARD : CUFFT_INVERSE;
    cufftHandle plan;
    if (layout >= SPREAD)
        OK(cufftPlanMany(&plan, rank, &lengths[0], &from.sizes[0], from.stride, from.distance,
                         &to.sizes[0], to.stride, to.distance, type, batch));
    else if (rank == 1)
        OK(cufftPlan1d(&plan, lengths[0], type, batch));
    else if (rank == 3 && batch == 1)
        OK(cufftPlan3d(&plan, lengths[0], lengths[1], lengths[2], type));
    else
        OK(cufftPlanMany(&plan, rank, &lengths[0], nullptr, 0, 0, nullptr, 0, 0, type, batch));
    OK(type == CUFFT_C2C   ? cufftExecC2C(plan, (float2 *)in, (float2 *)out, direction)
       : type == CUFFT_R2C ? cufftExecR2C(plan, (float *)in, (float2 *)out)
       : type == CUFFT_C2R ? cufftExecC2R(plan, (float2 *)in, (float *)out)
       : type == CUFFT_Z2Z ? cufftExecZ2Z(plan, (double2 *)in, (double2 *)out, direction)
       : type == CUFFT_D2Z ? cufftExecD2Z(plan, (double *)in, (double2 *)out)
                           : cufftExecZ2D(plan, (double2 *)in, (double *)out));
    FINISH();

    const double scale = is_forward ? 1 : product(lengths),
                 limit = sizeof(Real) == 8 ? 1e-11 : 2e-4;
    int wrong = 0, stray = 0;
    for (int at = 0; at < to.numbers(); at++)
        stray += !std::isnan(out[at]);
    for (size_t i = 0; i < right.size(); i++)
        if (const int at = to.place(i); at >= 0)
            stray -= to.parts,
                wrong +=
                !(abs(Number(out[at], to.parts == 2 ? out[at + 1] : 0) / scale - right[i]) < limit);
    if (wrong || (stray && layout != IN_PLACE))
        exit(fprintf(stderr, "type %x, rank %d, layout %d: %d wrong, %d stray\n", type, rank,
                     layout, wrong, stray) > 0);
    OK(cufftDestroy(plan)), OK(cudaFree(in)), OK(cudaFree(out == in ? nullptr : out));
}

int main() {
    for (int kind = 0; kind < 4; kind++)
        for (const Layout layout : {APART, IN_PLACE, SPREAD, INTERLEAVED}) {
            check<float>({37}, 3, layout, kind & 1, kind & 2);
            check<float>({3, 4, 6}, 1, layout, kind & 1, kind & 2);
            check<double>({18, 5}, 2, layout, kind & 1, kind & 2);
        }
    // Large enough for several threads.
    check<float>({4, 4}, 4500, IN_PLACE, true, true);
}
