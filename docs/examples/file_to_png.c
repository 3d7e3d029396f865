/* file_to_png PROFILE OUTPUT.png: draws any profile as an icicle graph. */
#include <flamewright.h>

#include <stdio.h>

static void print_message(void *stream, fw_message_level level, const char *message)
{
    fprintf(stream, "%s: %s\n", level == FW_MESSAGE_WARNING ? "warning" : "note", message);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: file_to_png PROFILE OUTPUT.png\n", stderr);
        return 2;
    }

    fw_options *options = fw_options_new();
    fw_options_on_message(options, print_message, stderr);
    fw_profile *profile = fw_profile_new();
    fw_scene *scene = NULL;
    fw_error *error = NULL;

    bool is_done = fw_options_set(options, "view", "icicle", &error) &&
                   fw_profile_read_file(profile, argv[1], options, &error) &&
                   (scene = fw_scene_new(profile, options, &error)) &&
                   fw_scene_write_file(scene, FW_OUTPUT_PNG, argv[2], &error);
    if (!is_done)
        fprintf(stderr, "error: %s\n", fw_error_get_message(error));

    fw_error_free(error);
    fw_scene_free(scene);
    fw_profile_free(profile);
    fw_options_free(options);
    return is_done ? 0 : 1;
}
