#include "core/read/jmh/origin.h"

#include "core/read/jmh/comments.h"
#include "core/read/jmh/lines.h"
#include "core/read/jmh/tier.h"
#include "core/support/scan.h"
#include "core/support/text.h"

#include <boost/core/demangle.hpp>

#include <limits>
#include <map>

namespace asmheat {

namespace {

/// `TypeArrayKlass::allocate_common` for `_ZN14TypeArrayKlass15allocate_commonEibP6Thread`. Other names stay.
QString demangled(const QString& name)
{
    return name.startsWith("_Z"_L1)
               ? QString::fromStdString(boost::core::demangle(name.toLatin1().constData())).section(u'(', 0, 0)
               : name;
}

/// `Class::method, version 982 (264 bytes)` or `Class::method, version 5, compile id 558`
Origin namedOrigin(std::string_view source, std::string_view name)
{
    name = trimmed(name);
    if (name.ends_with(" bytes)"))
        name = trimmedRight(name.substr(0, name.rfind('(')));
    if (take(name, "<stub: ") && name.ends_with('>'))
        return namedOrigin("runtime stub", name.substr(0, name.size() - 1));
    return withTier({.source = toText(trimmed(source)),
                     .method = Method(demangled(unescaped(before(name, ", version ")).simplified())),
                     .version = leadingInteger(after(name, ", version ")),
                     .compileId = leadingInteger(after(name, ", compile id "))});
}

/// `Class::method`, or for native code `vfprintf (libc.so.6)`
Origin originWithBinary(std::string_view name)
{
    name = trimmed(name);
    const auto open = name.rfind(" (");
    if (!name.ends_with(')') || open == std::string_view::npos)
        return namedOrigin({}, name);
    return namedOrigin(name.substr(open + 2, name.size() - open - 3), name.substr(0, open));
}

/// How far `c2, level 4` reaches in `text`, if it starts that way.
std::optional<std::size_t> levelledSourceLength(std::string_view text)
{
    std::string_view rest = text;
    takeWhile(rest, [](char c) { return c != ',' && !isBlank(c); });
    if (!take(rest, ", level ") || !takeInteger(rest))
        return std::nullopt;
    return text.size() - rest.size();
}

/// `Compiled method (c1)      52    1 %     3       org.example.Bench::run @ 13 (75 bytes)`
Origin compiledMethodOrigin(std::string_view line)
{
    Origin origin{.source = toText(before(after(line, "("), ")"))};
    std::vector<int> numbers;
    line = after(line, ")");
    for (auto word = takeWord(line); !word.empty() && origin.method.isEmpty(); word = takeWord(line)) {
        if (word.contains("::"))
            origin.method = methodOfFrame(word);
        else if (const auto number = takeInteger(word))
            numbers.push_back(*number);
    }
    if (numbers.size() > 1)
        origin.compileId = numbers[1];
    if (numbers.size() > 2)
        origin.source += u", level %1"_s.arg(numbers[2]);
    return origin;
}

/// `# {method} {0x…} 'name' '()V' in 'org/example/Bench'`
Method methodLineName(std::string_view line)
{
    const QStringList quoted = unescaped(line).split(u'\'');
    constexpr qsizetype name = 1;
    constexpr qsizetype holder = 5;
    if (quoted.size() <= holder)
        return {};
    return Method::java(QString(quoted[holder]).replace(u'/', u'.'), quoted[name]);
}

/// `StubRoutines::jbyte_arraycopy [0x…, 0x…] (194 bytes)`
bool isStubHeader(std::string_view content)
{
    return (content.ends_with("bytes") || content.ends_with("bytes)")) && content.contains(" [0x");
}

/// `argument handler #4 for: static org.example.Native.ping(I)V (fingerprint = 5469, 11 bytes generated)`, or that
/// of an `i2c` adapter.
bool isHandlerHeader(std::string_view content)
{
    take(content, "i2c ");
    return content.starts_with("argument handler #");
}

/// The line below a banner, where it names a compiled method.
bool isRegionHeader(std::string_view content)
{
    using namespace std::string_view_literals;
    static constexpr std::array compilers{"c1, "sv, "c2, "sv, "C1, "sv, "C2, "sv, "jvmci, "sv, "JVMCI, "sv};
    if (content.starts_with("[0x"))
        return content.contains("] in ");
    // A table's row has no comma after the level.
    return !content.empty() && "cCjJ"sv.contains(content.front()) && startsWithOneOf(content, compilers) &&
           content.contains("::") &&
           content.substr(levelledSourceLength(content).value_or(content.find(','))).starts_with(',');
}

/// The addresses in a stub's header, or all where it gives none.
std::pair<Address, Address> extentOfStub(std::string_view header)
{
    std::string_view rest = after(header, " [");
    const auto first = takeHex(rest);
    const auto end = take(rest, ", ") ? takeHex(rest) : std::nullopt;
    return first && end ? std::pair(*first, *end) : std::pair(Address{0}, std::numeric_limits<Address>::max());
}

} // namespace

Origin parseRegionHeader(std::string_view header)
{
    header = trimmed(header);
    if (header.starts_with("[0x"))
        return originWithBinary(after(header, "] in"));
    const auto sourceLength = levelledSourceLength(header).value_or(header.find(','));
    if (sourceLength >= header.size())
        return namedOrigin({}, header);
    return namedOrigin(header.substr(0, sourceLength), header.substr(sourceLength + 1));
}

Origin parseTableLabel(std::string_view label)
{
    if (label.starts_with("[0x"))
        return originWithBinary(after(label, "] in"));
    if (label.starts_with("<stub: ") || (label.starts_with("_Z") && trimmedRight(label).ends_with(')')))
        return originWithBinary(label);
    constexpr std::string_view stub = "runtime stub";
    const auto sourceLength =
        label.starts_with(stub) ? stub.size() : levelledSourceLength(label).value_or(label.find(' '));
    if (sourceLength >= label.size() || label.substr(sourceLength).starts_with(" (") ||
        label.substr(0, sourceLength).contains('('))
        return namedOrigin({}, label);
    return namedOrigin(label.substr(0, sourceLength), label.substr(sourceLength));
}

Origin parseListingPreamble(std::string_view lines)
{
    Origin origin;
    while (!lines.empty()) {
        const std::string_view content = trimmedRight(withoutGutter(takeLine(lines)));
        if (content.starts_with("Compiled method ("))
            origin = compiledMethodOrigin(content);
        else if (isRegionHeader(content))
            origin = parseRegionHeader(content);
        else if (isHandlerHeader(content))
            origin = {.method = Method(toText(before(content, " (fingerprint")))};
        else if (content.starts_with("# {method}") && !origin.compileId)
            origin.method = methodLineName(content);
        else if (isStubHeader(content) && !origin.compileId)
            origin.method = Method(unescaped(before(content, " [0x")).simplified());
    }
    return withTier(origin);
}

bool isListingHeader(std::string_view content)
{
    return content.starts_with("Compiled method (") || content.starts_with("Decoding ") ||
           content.starts_with("# {method}") || isStubHeader(trimmedRight(content)) || isHandlerHeader(content) ||
           isRegionHeader(content);
}

Method hottestStubIn(const Region& region)
{
    std::map<std::string_view, double> heatByStub;
    std::string_view header;
    for (const int row : indicesOf(region.instructions)) {
        const Instruction& instruction = region.instructions[row];
        for (std::string_view lines = instruction.preamble; !lines.empty();) {
            const std::string_view content = trimmedRight(withoutGutter(takeLine(lines)));
            if (isListingHeader(content))
                header =
                    isStubHeader(content) || content.starts_with("Decoding VtableStub") ? content : std::string_view();
        }
        if (const auto [first, end] = extentOfStub(header); first <= instruction.address && instruction.address < end)
            heatByStub[before(header, " [0x")] += region.heat.at(row, 0).value_or(0);
    }
    const double all = valueOf(region.heatOfLines());
    const auto found = std::ranges::find_if(heatByStub, [all](const auto& stub) { return stub.second > all / 2; });
    return found == heatByStub.end() ? Method() : Method(unescaped(found->first).simplified());
}

} // namespace asmheat
