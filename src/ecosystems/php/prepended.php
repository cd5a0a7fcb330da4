<?php
// Runs before any PHP script of a run, and notes the files that the script has loaded.
register_shutdown_function(static function (): void {
    @file_put_contents(__DIR__ . '/loaded.txt', implode("\n", get_included_files()) . "\n", FILE_APPEND);
});
