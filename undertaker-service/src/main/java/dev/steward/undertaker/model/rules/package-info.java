/** The undertaker's rules, as pure functions. {@link dev.steward.undertaker.model.rules.ModelLifecyclePlanner} is the entry point. */
@NullMarked
package dev.steward.undertaker.model.rules;

import org.jspecify.annotations.NullMarked;
