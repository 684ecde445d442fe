#pragma once

#include "core/model/place.h"
#include "core/pages/fact_page.h"
#include "core/profile/listing.h"
#include "widgets/state/history.h"

#include <QObject>

namespace asmheat {

/// The selected instructions.
struct Cursor
{
    /// Null where the place has no code.
    ListingPtr listing;
    IndexRange instructions;
    /// The one that the keyboard is on.
    int current = 0;

    /// The other end of the selection.
    int anchor() const { return current == instructions.begin ? instructions.last() : instructions.begin; }

    bool operator==(const Cursor&) const = default;
};

/// Where the user is. Views follow it and move it, and never talk to each other.
class Selection : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    const Place& place() const { return m_place; }
    const Cursor& cursor() const { return m_cursor; }

    /// Goes somewhere, and remembers where from.
    void goTo(const Place& place);
    void follow(const Link& link);
    /// Goes to an instruction of the cursor's listing.
    void goToInstruction(int instruction);
    /// The same, for a view that only points: it is not remembered, and brings no tab to the front.
    void pointAt(int instruction);
    void setCursor(const Cursor& cursor);

    /// Per instruction of the cursor's listing: those of the chosen frame or source line. Empty for no choice.
    const std::vector<bool>& emphasised() const { return m_emphasised; }
    /// Also points at the hottest of them, unless the cursor is on one.
    void emphasise(std::vector<bool> instructions);

    const History<Place>& history() const { return m_history; }
    /// Goes back or forward, if there is a place to go to.
    void retrace(Direction direction);

    /// Moves every remembered place over to a reloaded log.
    void replaceLog(const LogPtr& old, const LogPtr& reloaded);
    /// Drops every place in `closed`, and goes to `fallback`, which may be null, if nowhere else is left.
    void forgetLog(const LogPtr& closed, const LogPtr& fallback);

Q_SIGNALS:
    /// Some view asks for these two places side by side.
    void comparisonRequested(const asmheat::Place& left, const asmheat::Place& right);
    void placeChanged();
    /// The place changed by the user's choice, and not because a log was reloaded or closed.
    void navigated();
    void cursorChanged();
    void emphasisChanged();

private:
    Place placeOfCursor() const;
    void setPlace(Place place);

    Place m_place;
    /// A run that rewrites its log gets to the user's place only after many reloads.
    std::optional<Place> m_beforeReloads;
    Cursor m_cursor;
    std::vector<bool> m_emphasised;
    History<Place> m_history;
};

} // namespace asmheat
