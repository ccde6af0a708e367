/** Base classes for the services' JPA entities and repositories. */
@NullMarked
package dev.steward.runtime.store;

import org.jspecify.annotations.NullMarked;
