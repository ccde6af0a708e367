/** Reports what is stored about each external controller, and holds the table for that. */
@NullMarked
package dev.steward.updater.controller;

import org.jspecify.annotations.NullMarked;
