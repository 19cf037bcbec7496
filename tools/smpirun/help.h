/* The help texts, made from the tables that the program itself obeys. */
#pragma once

void help_print(void);
void help_print_collectives(void);
