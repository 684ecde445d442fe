#include "core/read/jmh/run_lines.h"

#include "core/support/scan.h"
#include "core/support/text.h"

#include <array>

namespace asmheat {

namespace {

using namespace std::string_view_literals;

std::optional<Mode> modeIn(std::string_view description)
{
    static constexpr std::array modes{
        std::pair("Throughput"sv, Mode::Throughput), std::pair("Average time"sv, Mode::AverageTime),
        std::pair("Sampling time"sv, Mode::SampleTime), std::pair("Single shot"sv, Mode::SingleShot)};
    const auto* found =
        std::ranges::find_if(modes, [&](const auto& each) { return description.starts_with(each.first); });
    return found == modes.end() ? std::nullopt : std::optional(found->second);
}

bool isScoreUnit(std::string_view word)
{
    static constexpr std::array times{"ns"sv, "us"sv, "ms"sv, "s"sv, "min"sv, "hr"sv, "day"sv};
    if (word.starts_with("ops/"))
        return isOneOf(after(word, "/"), times);
    return word.ends_with("/op") && isOneOf(before(word, "/"), times);
}

/// The number at the end of a word: output without a line break runs straight into the score.
std::optional<Score> scoreEnding(std::string_view word)
{
    std::string_view digits = takeLastWhile(word, [](char c) { return isDigit(c) || c == '.' || c == ','; });
    takeWhile(digits, [](char c) { return !isDigit(c); });
    const std::string_view text = digits;
    const auto number = takeDecimal(digits);
    if (!number || !digits.empty())
        return std::nullopt;
    return Score{.value = number->value, .resolution = number->resolution, .text = text};
}

/// Takes a number, or `≈ 10⁻⁴` in whatever form the console left it, from the end of `line`.
std::optional<Score> takeLastScore(std::string_view& line)
{
    const std::string_view word = takeLastWord(line);
    std::string_view rest = line;
    const std::string_view sign = takeLastWord(rest);
    const bool isApproximate = !sign.empty() && (!isAscii(sign.back()) || sign == "?") &&
                               (word == "0" || (word.starts_with("10") && !isDigit(word.back())));
    if (!isApproximate)
        return scoreEnding(word);
    line = rest;
    return Score{.text = spanning(sign, word)};
}

/// Takes the score that precedes its error, which has been taken already.
std::optional<Score> takeScoreBefore(const std::optional<Score>& error, std::string_view& line)
{
    auto score = takeLastScore(line);
    if (score && error)
        score->error = error->value;
    return score;
}

bool isParameterName(std::string_view word)
{
    return !word.empty() && !isDigit(word.front()) && std::ranges::all_of(word, [](char c) {
        return isLetter(c) || isDigit(c) || c == '_' || c == '$' || !isAscii(c);
    });
}

} // namespace

std::optional<Mode> modeNamed(std::string_view word)
{
    for (const Mode mode : {Mode::Throughput, Mode::AverageTime, Mode::SampleTime, Mode::SingleShot}) {
        if (nameOf(mode) == QLatin1StringView(QByteArrayView(word)))
            return mode;
    }
    return std::nullopt;
}

bool readSetupLine(std::string_view line, Setup& setup)
{
    const std::string_view value = trimmed(after(line, ":"));
    if (line.starts_with("# JMH version:")) {
        setup.jmhVersion = toText(value);
    } else if (take(line, "# JMH ")) {
        setup.jmhVersion = toText(takeWord(line));
    } else if (line.starts_with("# VM version:")) {
        setup.vmVersion = toText(value);
    } else if (line.starts_with("# VM invoker:")) {
        setup.vmInvoker = toText(value);
    } else if (line.starts_with("# VM options:")) {
        setup.vmOptions = value == "<none>" ? QString() : toText(value);
    } else if (line.starts_with("# Blackhole mode:")) {
        setup.blackholeMode = toText(before(value, " ("));
    } else if (line.starts_with("# Threads:")) {
        setup.threads = leadingInteger(value);
        setup.isGroup = value.contains("group");
    } else if (line.starts_with("# Benchmark mode:")) {
        setup.mode = modeIn(value);
    } else {
        return false;
    }
    return true;
}

std::vector<Parameter> parseParameters(std::string_view text, std::span<const std::string_view> names)
{
    text = trimmed(text);
    if (take(text, "(") && text.ends_with(')'))
        text.remove_suffix(1);
    std::vector<Parameter> parameters;
    std::string_view lastName;
    for (const auto piece : text | std::views::split(", "sv)) {
        const std::string_view part(piece);
        const std::string_view name = before(part, " =");
        // JMH sorts the parameters by name.
        const bool isNext =
            name != part && isParameterName(name) && name > lastName && (names.empty() || isOneOf(name, names));
        if (isNext) {
            parameters.push_back({toText(name), toText(trimmedLeft(after(part, " =")))});
            lastName = name;
        } else if (!parameters.empty()) {
            parameters.back().value += u", "_s + toText(part);
        }
    }
    return parameters;
}

std::optional<std::vector<std::string_view>> parseScoreTableHeader(std::string_view line)
{
    if (!take(line, "Benchmark ") || !line.contains(" Score "))
        return std::nullopt;
    std::vector<std::string_view> names;
    for (auto word = takeWord(line); take(word, "("); word = takeWord(line))
        names.push_back(before(word, ")"));
    return names;
}

std::optional<ScoreLine> parseScoreLine(std::string_view line, Units units)
{
    // In sample mode, old versions of JMH print `n = 1000, mean = 50 ns/op, p{0.00, …, 1.00} = 40, …, 9000 ns/op`.
    line = before(line, ", p{");
    std::string_view unit = takeLastWord(line);
    if (unit.starts_with('['))
        unit = takeLastWord(line);
    if (units == Units::OfScores && !isScoreUnit(unit))
        return std::nullopt;
    auto score = takeLastScore(line);
    std::string_view rest = line;
    if (takeLastWord(rest).ends_with("%)"))
        score = takeScoreBefore(score, rest);
    if (!score)
        return std::nullopt;
    return ScoreLine{*score, unit};
}

std::optional<ScoreRow> parseScoreRow(std::string_view line, std::span<const std::string_view> names, Units units)
{
    const std::string_view name = takeWord(line);
    const std::string_view unit = takeLastWord(line);
    auto score = units == Units::Any || isScoreUnit(unit) ? takeLastScore(line) : std::nullopt;
    std::string_view word = takeLastWord(line);
    // The sign before the error is in whatever form the console left it.
    if (score && !word.empty() && !isDigits(word) && !modeNamed(word)) {
        score = takeScoreBefore(score, line);
        word = takeLastWord(line);
    }
    const auto mode = modeNamed(isDigits(word) ? takeLastWord(line) : word);
    if (!score || !mode)
        return std::nullopt;
    ScoreRow row{.name = name, .mode = *mode, .result = {*score, unit}};
    for (const std::string_view parameter : names) {
        if (const std::string_view value = takeWord(line); value != "N/A")
            row.parameters.push_back({toText(parameter), toText(value)});
    }
    if (!trimmed(line).empty())
        row.parameters.clear();
    return row;
}

QString secondaryNameIn(std::string_view label)
{
    std::string_view name = after(label, ":");
    // Older versions of JMH begin a profiler's names with a middle dot, in whatever form the console left it.
    takeWhile(name, [](char c) { return !isAscii(c) || c == '?'; });
    return name == "asm" || name == "stack" ? QString() : toText(name);
}

std::optional<Profiler> profilerNamedIn(std::string_view line)
{
    static constexpr std::array classes{
        std::pair("LinuxPerfAsmProfiler"sv, Profiler::Perf), std::pair("WinPerfAsmProfiler"sv, Profiler::Xperf),
        std::pair("DTraceAsmProfiler"sv, Profiler::DTrace), std::pair("XCTraceAsmProfiler"sv, Profiler::XcTrace)};
    const auto* found = std::ranges::find_if(classes, [line](const auto& each) { return line.contains(each.first); });
    return found == classes.end() ? std::nullopt : std::optional(found->second);
}

} // namespace asmheat
