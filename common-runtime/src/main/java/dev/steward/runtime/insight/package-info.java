/** What operators can see of a running service. */
@NullMarked
package dev.steward.runtime.insight;

import org.jspecify.annotations.NullMarked;
