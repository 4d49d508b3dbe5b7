#include <gif_lib.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "core/error.hpp"
#include "study/replay/picture.hpp"

namespace shoal {
namespace {

constexpr int frame_centiseconds = 4;
constexpr int last_frame_centiseconds = 100;
constexpr std::size_t most_colours = 256;

/// Tints of the colours in use, and the nearest of them to any other. Few colours make a small file.
class Tints {
public:
    explicit Tints(const Recording& recording) {
        constexpr int levels = 7;
        const auto add = [&](const Point& under, Colour colour) {
            for (int level = 1; level <= levels && tints_.size() < most_colours; ++level) {
                tints_.push_back(mix(under, channels(colour), static_cast<double>(level) / levels));
            }
        };
        add(channels(paper), 0);
        for (const Track& track : recording.tracks) add(channels(paper), track.colour);
        for (const Layer& layer : recording.layers) {
            const Point faint = mix(channels(paper), channels(layer.colour), 0.5 / levels);
            add(faint, layer.colour);
            add(channels(paper), layer.colour);
            if (tints_.size() < most_colours) tints_.push_back(faint);
            for (const Track& track : recording.tracks)
                add(mix(channels(paper), channels(layer.colour), 0.4), track.colour);
        }
    }

    /// GIF takes a power of two of them.
    [[nodiscard]] std::vector<GifColorType> table() const {
        std::vector<GifColorType> table(std::bit_ceil(tints_.size()));
        std::ranges::transform(tints_, table.begin(), [](const Point& tint) {
            return GifColorType{static_cast<GifByteType>(tint[0]), static_cast<GifByteType>(tint[1]),
                                static_cast<GifByteType>(tint[2])};
        });
        return table;
    }

    GifPixelType nearest(const Point& colour) {
        std::size_t key = 0;
        for (const double channel : colour) key = key << 6 | static_cast<std::size_t>(channel) >> 2;
        int& found = nearest_[key];
        if (found < 0) {
            const auto distance = [&](const Point& tint) { return length(tint - colour); };
            found = static_cast<int>(std::ranges::min_element(tints_, {}, distance) - tints_.begin());
        }
        return static_cast<GifPixelType>(found);
    }

private:
    std::vector<Point> tints_ = {channels(paper)};
    std::vector<int> nearest_ = std::vector<int>(std::size_t{1} << 18, -1);
};

/// An animation that loops for ever, written to a string.
class GifWriter {
public:
    GifWriter(std::string& bytes, int pixels, std::vector<GifColorType> table)
        : pixels_(pixels),
          file_(EGifOpen(&bytes, append, nullptr), [](GifFileType* file) { EGifCloseFile(file, nullptr); }) {
        if (!file_) throw std::bad_alloc();
        const auto count = static_cast<int>(table.size());
        const ColorMapObject colours = {count, GifBitSize(count), false, table.data()};
        EGifSetGifVersion(file_.get(), true);
        check(EGifPutScreenDesc(file_.get(), pixels, pixels, 8, 0, &colours));
        check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(file_.get(), 3, "\1\0\0"));
        check(EGifPutExtensionTrailer(file_.get()));
    }

    void add(std::vector<GifPixelType>& picture, int centiseconds) {
        const GraphicsControlBlock control = {DISPOSE_DO_NOT, false, centiseconds, NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
        check(EGifPutImageDesc(file_.get(), 0, 0, pixels_, pixels_, false, nullptr));
        check(EGifPutLine(file_.get(), picture.data(), pixels_ * pixels_));
    }

private:
    static int append(GifFileType* file, const GifByteType* bytes, int count) {
        static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
        return count;
    }

    void check(int status) const {
        if (status != GIF_OK) fail("cannot encode the GIF: {}", GifErrorString(file_->Error));
    }

    int pixels_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
};

}  // namespace

std::string episode_gif(const Recording& recording, const GifOptions& options) {
    Tints tints(recording);
    std::string bytes;
    {
        GifWriter gif(bytes, options.pixels, tints.table());
        // A whole stride keeps the motion even. It is counted back from the last frame, so that the end is shown.
        const std::size_t last = recording.steps.size() - 1;
        const std::size_t stride = last / options.frames + 1;
        std::vector<GifPixelType> picture;
        for (std::size_t frame = last % stride; frame <= last; frame += stride) {
            picture.clear();
            for (const Point& pixel : draw_frame(recording, frame, options.pixels))
                picture.push_back(tints.nearest(pixel));
            gif.add(picture, frame == last ? last_frame_centiseconds : frame_centiseconds);
        }
    }
    return bytes;
}

}  // namespace shoal
