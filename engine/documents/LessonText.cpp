#include "documents/Lesson.h"

#include <QString>

#include <algorithm>

namespace fftx {
namespace {

constexpr std::size_t deepestLessonTags = 8;

bool skipLessonText(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start))
        return false;
    text.remove_prefix(start.size());
    return true;
}

/// Takes a tag off the start of the text, and opens or closes it. One that closes nothing is text, for its author to
/// see.
bool takeLessonTag(std::string_view& text, std::vector<std::string>& open) {
    for (const std::string tag : {"b", "i", "sub", "sup"}) {
        if (open.size() < deepestLessonTags && skipLessonText(text, '<' + tag + '>')) {
            open.push_back(tag);
            return true;
        }
        const auto innermost = std::find(open.rbegin(), open.rend(), tag);
        if (innermost != open.rend() && skipLessonText(text, "</" + tag + '>')) {
            open.erase(std::next(innermost).base());
            return true;
        }
    }
    return false;
}

char takeLessonCharacter(std::string_view& text) {
    for (const auto& [entity, character] : {std::pair{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}}) {
        if (skipLessonText(text, entity))
            return character;
    }
    const char first = text.front();
    text.remove_prefix(1);
    return first == '\t' ? ' ' : first;
}

template <class Escape>
std::string withLessonTags(const std::vector<LessonSpan>& spans, Escape escape) {
    std::string text;
    std::vector<std::string> open;
    const auto changeTo = [&](const std::vector<std::string>& tags) {
        const auto shared = std::mismatch(open.begin(), open.end(), tags.begin(), tags.end()).first - open.begin();
        for (; std::ssize(open) > shared; open.pop_back())
            text += "</" + open.back() + '>';
        while (open.size() < tags.size())
            text += '<' + open.emplace_back(tags[open.size()]) + '>';
    };
    for (const LessonSpan& span : spans) {
        changeTo(span.tags);
        for (const char character : span.text)
            text += character == '<' ? "&lt;" : character == '&' ? "&amp;" : escape(character);
    }
    changeTo({});
    return text;
}

} // namespace

std::vector<LessonSpan> lessonSpans(std::string_view text) {
    std::vector<LessonSpan> spans;
    std::vector<std::string> open;
    while (!text.empty()) {
        if (text.front() == '<' && takeLessonTag(text, open))
            continue;
        const char character = takeLessonCharacter(text);
        if ((static_cast<unsigned char>(character) < ' ' && character != '\n') || character == '\x7f')
            continue;
        if (spans.empty() || spans.back().tags != open)
            spans.push_back({{}, open});
        spans.back().text += character;
    }
    return spans;
}

std::string lessonMarkup(const std::vector<LessonSpan>& spans) {
    return withLessonTags(spans, [](char character) { return std::string(1, character); });
}

std::string lessonHtml(std::string_view text) {
    std::vector<LessonSpan> spans = lessonSpans(text);
    // HTML would drop the spaces that follow another, or start a line.
    char previous = '\n';
    for (LessonSpan& span : spans) {
        for (char& character : span.text) {
            const char before = std::exchange(previous, character);
            if (character == ' ' && (before == ' ' || before == '\n'))
                character = '\t';
        }
    }
    return withLessonTags(spans, [](char character) -> std::string {
        switch (character) {
        case '>': return "&gt;";
        case '"': return "&quot;";
        case '\n': return "<br>";
        case '\t': return "&nbsp;";
        default: return {character};
        }
    });
}

std::string lessonPlainText(std::string_view text) {
    std::string plain;
    // The tags of the scripts that are open, and where the text of each starts.
    std::vector<std::pair<std::string, std::size_t>> open;
    const auto changeTo = [&](std::vector<std::string> tags) {
        std::erase_if(tags, [](const std::string& tag) { return tag == "b" || tag == "i"; });
        std::size_t shared = 0;
        while (shared < std::min(open.size(), tags.size()) && open[shared].first == tags[shared])
            ++shared;
        for (; open.size() > shared; open.pop_back()) {
            if (const std::size_t start = open.back().second; QString::fromStdString(plain.substr(start)).size() > 1)
                plain.insert(start, "(").push_back(')');
        }
        while (open.size() < tags.size()) {
            plain += tags[open.size()] == "sub" ? '_' : '^';
            open.emplace_back(tags[open.size()], plain.size());
        }
    };
    for (const LessonSpan& span : lessonSpans(text)) {
        changeTo(span.tags);
        plain += span.text;
    }
    changeTo({});
    return plain;
}

} // namespace fftx
