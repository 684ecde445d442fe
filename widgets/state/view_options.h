#pragma once

#include "core/read/hex/decode_options.h"
#include "core/rows/row_plan.h"
#include "core/wording/heat_format.h"
#include "widgets/paint/appearance.h"

#include <QObject>

namespace asmheat {

/// What the user has chosen in the View menu.
struct Preferences
{
    Unit unit = Unit::Percent;
    bool foldsColdCode = true;
    bool showsAllComments = false;
    /// Points added to the code font.
    int zoom = 0;
    /// A KSyntaxHighlighting theme. Empty follows the desktop.
    QString theme;
    bool foldsIdenticalCode = true;
    bool ignoresRegisters = true;
    DecodeOptions decoding;
    bool showsInspector = true;
    bool showsInlining = false;
    bool showsSource = false;
    /// Folders and archives.
    QStringList sourcePlaces;

    RowOptions listingOptions() const
    {
        return {.unit = unit, .folds = foldsColdCode, .showsAllComments = showsAllComments};
    }
    RowOptions comparisonOptions() const
    {
        return {.unit = unit, .folds = foldsIdenticalCode, .ignoresRegisters = ignoresRegisters};
    }

    bool operator==(const Preferences&) const = default;
};

/// The preferences that all views of a window share, and the look that follows from them and the desktop.
class ViewOptions : public QObject
{
    Q_OBJECT

public:
    explicit ViewOptions(const Preferences& preferences, QObject* parent = nullptr);

    const Preferences& preferences() const { return m_preferences; }
    const Appearance& appearance() const { return m_appearance; }

    void setPreferences(Preferences preferences);
    void zoomBy(int steps);

    template<typename Value>
    void set(Value Preferences::* member, Value value)
    {
        Preferences changed = m_preferences;
        changed.*member = std::move(value);
        setPreferences(std::move(changed));
    }

Q_SIGNALS:
    /// Rows have to be planned again.
    void contentChanged();
    void appearanceChanged();

private:
    void updateAppearance();

    Preferences m_preferences;
    Appearance m_appearance;
};

} // namespace asmheat
