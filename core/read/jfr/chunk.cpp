#include "core/read/jfr/chunk.h"

#include "core/support/scan.h"
#include "core/support/text.h"

#include <QtEndian>

#include <variant>

namespace asmheat {

namespace {

// Where the header has its numbers.
constexpr std::size_t majorVersionAt = 4;
constexpr std::size_t lengthAtOffset = 8;
constexpr std::size_t constantsAt = 16;
constexpr std::size_t metadataAt = 24;
constexpr std::size_t startAt = 32;
constexpr std::size_t durationAt = 40;
constexpr std::size_t startTicksAt = 48;
constexpr std::size_t ticksPerSecondAt = 56;
constexpr std::size_t featuresAt = 64;
constexpr std::size_t headerLength = 68;

constexpr std::int64_t metadataRecord = 0;
constexpr std::int64_t constantsRecord = 1;
/// Far beyond any type or metadata that a JVM writes.
constexpr int deepestNesting = 16;
/// Far beyond any name. Only a JVM's arguments come near it.
constexpr qsizetype longestString = 8192;

template<typename Integer>
Integer headerNumber(std::string_view bytes, std::size_t offset)
{
    return qFromBigEndian<Integer>(bytes.substr(offset).data());
}

JfrType::Encoding encodingOf(std::string_view type)
{
    using enum JfrType::Encoding;
    if (type == "boolean" || type == "byte")
        return Byte;
    if (type == "char" || type == "short" || type == "int" || type == "long")
        return Integer;
    if (type == "float" || type == "double")
        return type == "float" ? Float : Double;
    return type == "java.lang.String" ? String : Fields;
}

} // namespace

/// A position in a chunk. Past the end it gives zeros, and marks the chunk as damaged.
class JfrChunk::Input
{
public:
    Input(const JfrChunk& chunk, std::size_t offset)
        : m_chunk(chunk)
        , m_offset(offset)
    {
    }

    std::size_t offset() const { return m_offset; }
    bool isGood() const { return !m_chunk.m_isDamaged; }
    void fail() { m_chunk.m_isDamaged = true; }

    std::string_view bytes(std::size_t length)
    {
        if (length > remaining()) {
            fail();
            return {};
        }
        return m_chunk.m_bytes.substr(std::exchange(m_offset, m_offset + length), length);
    }

    std::uint8_t byte()
    {
        const std::string_view one = bytes(1);
        return one.empty() ? 0 : static_cast<std::uint8_t>(one.front());
    }

    /// Seven bits to a byte, the lowest first, but all eight in the ninth.
    std::int64_t integer()
    {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            const std::uint8_t part = byte();
            value |= std::uint64_t{part & 0x7fU} << shift;
            if (part < 0x80)
                return static_cast<std::int64_t>(value);
        }
        return static_cast<std::int64_t>(value | std::uint64_t{byte()} << 56);
    }

    /// Of things that each take a byte at least.
    std::size_t count()
    {
        const auto value = static_cast<std::size_t>(integer());
        if (value > remaining())
            fail();
        return isGood() ? value : 0;
    }

    /// The text or, for a string that is a constant, its key.
    std::variant<QString, std::int64_t> string()
    {
        enum Form : std::uint8_t { Null, Empty, Constant, Utf8, Characters, Latin1 };
        const std::uint8_t form = byte();
        if (form == Constant)
            return integer();
        QString text;
        if (form == Characters) {
            for (std::size_t left = count(); left > 0 && isGood(); --left)
                text += QChar(static_cast<char16_t>(integer()));
        } else if (form == Utf8 || form == Latin1) {
            const QByteArrayView all(bytes(count()).substr(0, longestString));
            text = form == Utf8 ? QString::fromUtf8(all) : QString::fromLatin1(all);
        } else if (form != Null && form != Empty) {
            fail();
        }
        return text.left(longestString);
    }

    void skip(const JfrType& type, int depth = 0)
    {
        switch (type.encoding) {
            using enum JfrType::Encoding;
        case Byte: byte(); break;
        case Integer: integer(); break;
        case Float: bytes(sizeof(float)); break;
        case Double: bytes(sizeof(double)); break;
        case String: string(); break;
        case Fields:
            // A value of no bytes would let a short file ask for endless work.
            if (type.fields.empty() || depth > deepestNesting)
                fail();
            for (auto field = type.fields.begin(); field != type.fields.end() && isGood(); ++field)
                skip(*field, depth + 1);
        }
    }

    void skip(const JfrType::Field& field, int depth = 0)
    {
        for (std::size_t left = field.isArray ? count() : 1; left > 0 && isGood(); --left)
            skipOne(field, depth);
    }

    void skipOne(const JfrType::Field& field, int depth = 0)
    {
        if (field.isConstant)
            integer();
        else
            skip(*field.type, depth);
    }

    /// One item of the field, which it does not pass.
    JfrValue peek(const JfrType::Field& field) const
    {
        if (!field.isConstant)
            return {m_chunk, *field.type, m_offset};
        const auto found = field.type->constants.constFind(Input(*this).integer());
        return found == field.type->constants.cend() ? JfrValue() : JfrValue(m_chunk, *field.type, *found);
    }

private:
    std::size_t remaining() const { return m_chunk.m_bytes.size() - std::min(m_offset, m_chunk.m_bytes.size()); }

    const JfrChunk& m_chunk;
    std::size_t m_offset;
};

Result<std::optional<std::size_t>> JfrChunk::lengthAt(std::string_view bytes)
{
    if (!magic.starts_with(bytes.substr(0, magic.size())))
        return failure(u"It is a JFR file that is damaged."_s);
    if (bytes.size() < headerLength)
        return std::nullopt;
    const auto version = headerNumber<std::uint16_t>(bytes, majorVersionAt);
    const bool packsIntegers = (headerNumber<std::uint32_t>(bytes, featuresAt) & 1) != 0;
    if ((version != 1 && version != 2) || !packsIntegers)
        return failure(u"It is a JFR file in a format that cannot be read (version %1)."_s.arg(version),
                       u"Record with async-profiler, or with the Flight Recorder of an OpenJDK."_s);
    const auto length = headerNumber<std::uint64_t>(bytes, lengthAtOffset);
    const bool isWhole =
        length >= headerLength && length <= bytes.size() && headerNumber<std::uint64_t>(bytes, constantsAt) != 0;
    return isWhole ? std::optional<std::size_t>(length) : std::nullopt;
}

JfrChunk::JfrChunk(std::string_view bytes)
    : m_bytes(bytes)
{
    m_isDamaged =
        headerNumber<std::int64_t>(bytes, ticksPerSecondAt) <= 0 || headerNumber<std::int64_t>(bytes, durationAt) < 0;
    readMetadata();
    forEachRecord([this](std::int64_t type, Input& input) {
        if (type == constantsRecord)
            readConstants(input);
    });
}

std::chrono::nanoseconds JfrChunk::start() const
{
    return std::chrono::nanoseconds(headerNumber<std::int64_t>(m_bytes, startAt));
}

double JfrChunk::seconds() const
{
    return static_cast<double>(headerNumber<std::int64_t>(m_bytes, durationAt)) / 1e9;
}

double JfrChunk::secondsOfTicks(std::int64_t ticks) const
{
    return static_cast<double>(ticks) / static_cast<double>(headerNumber<std::int64_t>(m_bytes, ticksPerSecondAt));
}

double JfrChunk::secondsSinceStart(std::int64_t ticks) const
{
    return secondsOfTicks(ticks) - secondsOfTicks(headerNumber<std::int64_t>(m_bytes, startTicksAt));
}

std::string_view JfrChunk::nameOfType(std::int64_t id) const
{
    const auto type = m_types.find(id);
    return type != m_types.end() ? std::string_view(type->second.name) : std::string_view();
}

void JfrChunk::forEachEvent(const std::function<void(const JfrValue&)>& visit) const
{
    forEachRecord([&](std::int64_t id, Input& input) {
        if (id == metadataRecord || id == constantsRecord)
            return;
        if (const auto type = m_types.find(id); type != m_types.end())
            visit({*this, type->second, input.offset()});
        else
            input.fail();
    });
}

void JfrChunk::forEachRecord(const std::function<void(std::int64_t, Input&)>& visit) const
{
    for (std::size_t offset = headerLength; offset < m_bytes.size() && !m_isDamaged;) {
        Input input(*this, offset);
        const auto length = static_cast<std::size_t>(input.integer());
        const std::int64_t type = input.integer();
        if (length <= m_bytes.size() - offset)
            visit(type, input);
        offset += length;
        if (length > m_bytes.size() || offset > m_bytes.size() || input.offset() > offset)
            input.fail();
    }
}

void JfrChunk::readMetadata()
{
    Input input(*this, headerNumber<std::uint64_t>(m_bytes, metadataAt));
    input.integer(); // Its length.
    if (input.integer() != metadataRecord)
        input.fail();
    for (int field = 0; field < 3; ++field) // Its time, its duration and its number.
        input.integer();
    std::vector<std::string> strings;
    for (std::size_t left = input.count(); left > 0 && input.isGood(); --left) {
        const auto string = input.string();
        // Longer ones describe something, and name nothing.
        constexpr qsizetype longestName = 200;
        strings.push_back(std::holds_alternative<QString>(string)
                              ? std::get<QString>(string).left(longestName).toStdString()
                              : std::string());
    }
    readDeclaration(input, strings, nullptr, 0);
}

/// The metadata is a tree of elements, such as `<class name="…" id="…"><field name="…" class="…"/></class>`.
void JfrChunk::readDeclaration(Input& input, const std::vector<std::string>& strings, JfrType* owner, int depth)
{
    const auto string = [&]() -> std::string_view {
        const auto index = static_cast<std::size_t>(input.integer());
        if (index >= strings.size() || depth > deepestNesting)
            input.fail();
        return input.isGood() ? std::string_view(strings[index]) : std::string_view();
    };
    const std::string_view element = string();
    std::map<std::string_view, std::string_view> attributes;
    for (std::size_t left = input.count(); left > 0 && input.isGood(); --left) {
        const std::string_view name = string();
        attributes[name] = string();
    }
    const auto typeIn = [&](std::string_view attribute) {
        return &m_types[leadingInteger<std::int64_t>(attributes[attribute]).value_or(-1)];
    };
    // Far more than any event has. Each value of a type would take this long to find.
    constexpr std::size_t mostFields = 1000;
    if (element == "class") {
        owner = typeIn("id");
        owner->name = attributes["name"];
        owner->encoding = encodingOf(owner->name);
    } else if (element == "field" && owner != nullptr && owner->fields.size() < mostFields) {
        owner->fields.push_back({std::string(attributes["name"]), typeIn("class"), attributes["constantPool"] == "true",
                                 attributes["dimension"] == "1"});
    }
    for (std::size_t left = input.count(); left > 0 && input.isGood(); --left)
        readDeclaration(input, strings, owner, depth + 1);
}

void JfrChunk::readConstants(Input& input)
{
    for (int field = 0; field < 3; ++field) // Its time, its duration and the way to the one before.
        input.integer();
    input.byte(); // Why it was written.
    for (std::size_t pools = input.count(); pools > 0 && input.isGood(); --pools) {
        JfrType& type = m_types[input.integer()];
        for (std::size_t left = input.count(); left > 0 && input.isGood(); --left) {
            const std::int64_t key = input.integer();
            type.constants.insert(key, input.offset());
            input.skip(type);
        }
    }
}

std::pair<const JfrType::Field*, std::size_t> JfrValue::find(std::string_view field) const
{
    if (m_type == nullptr)
        return {};
    JfrChunk::Input input(*m_chunk, m_offset);
    const auto found = std::ranges::find(m_type->fields, field, &JfrType::Field::name);
    if (found == m_type->fields.end())
        return {};
    for (auto earlier = m_type->fields.begin(); earlier != found; ++earlier)
        input.skip(*earlier);
    return {input.isGood() ? &*found : nullptr, input.offset()};
}

JfrValue JfrValue::operator[](std::string_view field) const
{
    const auto [found, offset] = find(field);
    return found && !found->isArray ? JfrChunk::Input(*m_chunk, offset).peek(*found) : JfrValue();
}

std::vector<JfrValue> JfrValue::items(std::string_view field) const
{
    const auto [found, offset] = find(field);
    if (found == nullptr || !found->isArray)
        return {};
    std::vector<JfrValue> all;
    JfrChunk::Input input(*m_chunk, offset);
    for (std::size_t left = input.count(); left > 0 && input.isGood(); --left) {
        all.push_back(input.peek(*found));
        input.skipOne(*found);
    }
    return all;
}

std::int64_t JfrValue::number() const
{
    using enum JfrType::Encoding;
    if (m_type == nullptr || (m_type->encoding != Byte && m_type->encoding != Integer))
        return 0;
    JfrChunk::Input input(*m_chunk, m_offset);
    if (m_type->encoding == Byte)
        return input.byte();
    return m_type->name == "long" ? input.integer() : static_cast<std::int32_t>(input.integer());
}

QString JfrValue::text() const
{
    JfrValue value = *this;
    // A symbol wraps a string, which may be a constant in turn.
    for (int step = 0; value && step < 3; ++step) {
        if (value.type().encoding != JfrType::Encoding::String) {
            value = value.type().fields.size() == 1 ? value[value.type().fields.front().name] : JfrValue();
            continue;
        }
        const auto string = JfrChunk::Input(*m_chunk, value.m_offset).string();
        if (const auto* own = std::get_if<QString>(&string))
            return printable(*own);
        const std::size_t offset = value.type().constants.value(std::get<std::int64_t>(string));
        value = offset == 0 ? JfrValue() : JfrValue(*m_chunk, value.type(), offset);
    }
    return {};
}

} // namespace asmheat
