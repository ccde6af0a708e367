/** The undertaker's rules, as pure functions. {@link dev.steward.undertaker.rules.LifecyclePlanner} is the entry point. */
@NullMarked
package dev.steward.undertaker.rules;

import org.jspecify.annotations.NullMarked;
