/** Reads an application from the cache and, where that is not enough, from the API server. */
@NullMarked
package dev.steward.provisioner.application.observe;

import org.jspecify.annotations.NullMarked;
