/** What operators can see of a running service. */
@NullMarked
package dev.steward.runtime.observability;

import org.jspecify.annotations.NullMarked;
