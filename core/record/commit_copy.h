#pragma once

#include "core/model/recipe.h"
#include "core/record/child_process.h"
#include "core/support/error.h"

#include <QTemporaryDir>

namespace asmheat {

/// The full hash of a revision, such as `main` or `HEAD~1`, in the repository around the folder.
Result<QString> findCommit(const QString& revision, const QString& folder);

/// Checks the recipe's commit out in `copy`, and gives the recipe with its paths leading there. It only reads the
/// user's repository.
Result<Recipe> checkOut(Recipe recipe, const QTemporaryDir& copy, const StopCheck& isStopped);

} // namespace asmheat
