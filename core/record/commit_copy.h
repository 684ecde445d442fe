#pragma once

#include "core/model/recipe.h"
#include "core/record/child_process.h"
#include "core/support/error.h"

#include <QTemporaryDir>

namespace asmheat {

/// The full hash of a revision, such as `main` or `HEAD~1`, in the repository around the folder.
Result<QString> findCommit(const QString& revision, const QString& folder);

/// One commit of the user's repository, checked out in a temporary folder. It only reads the repository.
class CommitCopy
{
public:
    /// The same recipe, with its paths leading into the copy.
    Result<Recipe> checkOut(Recipe recipe, const StopCheck& isStopped);

private:
    QTemporaryDir m_folder;
};

} // namespace asmheat
