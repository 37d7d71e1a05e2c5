// The whole public API.
#pragma once

#include "hymm/arrays.h"
#include "hymm/batch.h"
#include "hymm/data.h"
#include "hymm/error.h"
#include "hymm/evaluate.h"
#include "hymm/features.h"
#include "hymm/files.h"
#include "hymm/hmm.h"
#include "hymm/recognizer.h"
#include "hymm/report.h"
#include "hymm/stream.h"
#include "hymm/takes.h"
#include "hymm/train.h"
