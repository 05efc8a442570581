#pragma once

// Standard input is never a terminal in the browser, so nothing calls the line editor.
inline char* readline(const char* /*prompt*/) { return nullptr; }
inline void add_history(const char* /*line*/) {}
