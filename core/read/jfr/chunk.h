#pragma once

#include "core/support/error.h"

#include <QHash>

#include <chrono>
#include <functional>
#include <map>
#include <string_view>

namespace asmheat {

class JfrChunk;

/// A type that a chunk's metadata declares.
struct JfrType
{
    enum class Encoding : std::uint8_t { Fields, Byte, Integer, Float, Double, String };

    struct Field
    {
        std::string name;
        const JfrType* type = nullptr;
        /// It holds the key of a constant of its type.
        bool isConstant = false;
        bool isArray = false;
    };

    std::string name;
    Encoding encoding = Encoding::Fields;
    std::vector<Field> fields;
    /// Where each constant of it lies.
    QHash<std::int64_t, std::size_t> constants;
};

/// A value within a chunk, which is decoded only as far as it is asked for. One that is not there is empty, as is all
/// in it.
class JfrValue
{
public:
    JfrValue() = default;
    JfrValue(const JfrChunk& chunk, const JfrType& type, std::size_t offset)
        : m_chunk(&chunk)
        , m_type(&type)
        , m_offset(offset)
    {
    }

    explicit operator bool() const { return m_type != nullptr; }
    const JfrType& type() const { return *m_type; }
    /// The same for each use of one constant. Zero for an empty value.
    std::size_t identity() const { return m_offset; }

    JfrValue operator[](std::string_view field) const;
    std::vector<JfrValue> items(std::string_view field) const;
    std::int64_t number() const;
    /// Also of a type that only wraps a string.
    QString text() const;

private:
    /// The field and where it lies. Null for none.
    std::pair<const JfrType::Field*, std::size_t> find(std::string_view field) const;

    const JfrChunk* m_chunk = nullptr;
    const JfrType* m_type = nullptr;
    std::size_t m_offset = 0;
};

/// A JFR file is a row of these, each with its own types and constants.
class JfrChunk
{
public:
    static constexpr std::string_view magic{"FLR\0", 4};

    /// Of the chunk that the bytes begin with. Absent if they end before it does, or if it was never finished.
    static Result<std::optional<std::size_t>> lengthAt(std::string_view bytes);

    /// Takes the bytes of exactly one chunk.
    explicit JfrChunk(std::string_view bytes);
    Q_DISABLE_COPY_MOVE(JfrChunk)
    ~JfrChunk() = default;

    /// It becomes true once anything that is read turns out so.
    bool isDamaged() const { return m_isDamaged; }
    /// Since the epoch.
    std::chrono::nanoseconds start() const;
    double seconds() const;
    double secondsOfTicks(std::int64_t ticks) const;
    /// Of an event's `startTime`.
    double secondsSinceStart(std::int64_t ticks) const;
    /// Empty for an unknown one.
    std::string_view nameOfType(std::int64_t id) const;
    void forEachEvent(const std::function<void(const JfrValue&)>& visit) const;

private:
    friend class JfrValue;
    class Input;

    void readMetadata();
    void readDeclaration(Input& input, const std::vector<std::string>& strings, JfrType* owner, int depth);
    void readConstants(Input& input);
    void forEachRecord(const std::function<void(std::int64_t type, Input&)>& visit) const;

    std::string_view m_bytes;
    /// By id.
    std::map<std::int64_t, JfrType> m_types;
    mutable bool m_isDamaged = false;
};

} // namespace asmheat
