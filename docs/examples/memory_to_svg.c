/* memory_to_svg > OUTPUT.svg: draws timings that the program holds itself. */
#include <flamewright.h>

#include <stdio.h>
#include <unistd.h>

static fw_profile *time_a_request(void)
{
    fw_profile *profile = fw_profile_new();
    fw_profile_add_metric(profile, "wall", FW_UNIT_NANOSECONDS);
    fw_frame_id serve = fw_profile_add_frame(profile, "serve", "server.c", 40, FW_KIND_NATIVE);
    fw_frame_id parse = fw_profile_add_frame(profile, "parse", "http.c", 12, FW_KIND_NATIVE);
    fw_frame_id query = fw_profile_add_frame(profile, "query", "store.c", 77, FW_KIND_NATIVE);
    fw_frame_id fetch = fw_profile_add_frame(profile, "pread", NULL, 0, FW_KIND_KERNEL);

    /* A weight is the stack's own, without its callees. A mistake here fails fw_scene_new(). */
    fw_profile_add_stack(profile, (fw_frame_id[]){serve}, 1, (double[]){5e6});
    fw_profile_add_stack(profile, (fw_frame_id[]){serve, parse}, 2, (double[]){20e6});
    fw_profile_add_stack(profile, (fw_frame_id[]){serve, query}, 2, (double[]){30e6});
    fw_profile_add_stack(profile, (fw_frame_id[]){serve, query, fetch}, 3, (double[]){45e6});
    return profile;
}

int main(void)
{
    fw_error *error = NULL;
    fw_profile *profile = time_a_request();
    fw_scene *scene = fw_scene_new(profile, NULL, &error);
    fw_profile_free(profile);

    int output = STDOUT_FILENO;
    bool is_done = scene && fw_scene_write(scene, FW_OUTPUT_SVG, fw_write_to_fd, &output, &error);
    if (!is_done)
        fprintf(stderr, "error: %s\n", fw_error_get_message(error));

    fw_error_free(error);
    fw_scene_free(scene);
    return is_done ? 0 : 1;
}
