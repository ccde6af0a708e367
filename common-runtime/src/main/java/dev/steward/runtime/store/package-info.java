/** What the services' JPA entities have in common. */
@NullMarked
package dev.steward.runtime.store;

import org.jspecify.annotations.NullMarked;
