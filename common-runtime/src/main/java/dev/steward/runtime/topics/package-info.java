/** Names and creates a service's topics. */
@NullMarked
package dev.steward.runtime.topics;

import org.jspecify.annotations.NullMarked;
