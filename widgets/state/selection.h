#pragma once

#include "core/model/followed_place.h"
#include "core/model/place.h"
#include "core/pages/fact_page.h"
#include "core/profile/listing.h"
#include "widgets/common/job.h"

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

    const Place& place() const { return m_place.place(); }
    const Cursor& cursor() const { return m_cursor; }

    /// With the address of the cursor.
    Place placeOfCursor() const;

    /// Goes somewhere, as the user asked.
    void goTo(const Place& place);
    /// The same, without a stop in the history or a change of tab.
    void setPlace(FollowedPlace place);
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

    /// A view shows a replaced log until its job has caught up, and a menu or dialog for longer. What the user does
    /// there must go to this one. It is null for a log that was closed.
    LogPtr latest(const LogPtr& log) const;
    /// Moves over to a reloaded log or, from a closed one, to `fallback`, which may be null too.
    void replaceLog(const LogPtr& old, const LogPtr& reloaded, const LogPtr& fallback);

Q_SIGNALS:
    /// Some view asks for these two places side by side.
    void comparisonRequested(const asmheat::Place& left, const asmheat::Place& right);
    /// A link asks to record again with this option of JMH's and its value. The two logs may be one.
    void recordingRequested(const asmheat::LogPtr& left, const asmheat::LogPtr& right, const QStringList& jmhOption);
    /// A link asks to read the log again for that part.
    void sliceRequested(const asmheat::LogPtr& log, const asmheat::Slice& slice);
    /// `goTo` is about to act. `isMove` is false where it goes to the present place.
    void leaving(bool isMove);
    void placeChanged();
    /// The place changed by the user's choice, and not because a log was reloaded or closed.
    void navigated();
    /// The code at the new place is ready, or there is none. `cursorChanged` follows, if it does.
    void arrived(const asmheat::Cursor& cursor);
    void cursorChanged();
    void emphasisChanged();
    /// A link asks for a line of the user's source, which the current instruction need not be of.
    void sourceRequested(const asmheat::ForkRef& fork, const asmheat::JavaLine& line);

private:
    Place inLatest(const Place& place) const;
    void findCode();
    void arrive(const Cursor& cursor);

    FollowedPlace m_place;
    /// Each replaced log that is still in use, and what stands for it now.
    std::vector<std::pair<std::weak_ptr<const Log>, std::weak_ptr<const Log>>> m_successors;
    /// Until the code that it leads to is ready.
    std::optional<Link> m_followed;
    Cursor m_cursor;
    std::vector<bool> m_emphasised;
    Job m_job;
};

} // namespace asmheat
