/* The library's calls that make and write a picture. */
#include "layout/preset.h"
#include "options/options.h"
#include "viewer/picture.h"

/* What a scene borrows. */
typedef struct holdings {
    fw_settings *settings;
    fw_graph *graph;
} holdings;

static void release(void *data)
{
    holdings *held = data;
    fw_graph_free(held->graph);
    fw_settings_free(held->settings);
    g_free(held);
}

static fw_graph *make_graph(const fw_profile *profile, fw_settings *s, fw_error **error)
{
    if (!fw_page_choose_font(&s->page, &s->select.messages, error))
        return NULL;
    g_autoptr(fw_selection) selection = fw_graph_select(profile, &s->select, &s->graph, error);
    return selection ? fw_graph_new(selection, &s->graph, error) : NULL;
}

fw_scene *fw_scene_new(const fw_profile *profile, const fw_options *options, fw_error **error)
{
    holdings *held = g_new(holdings, 1);
    held->settings = fw_settings_new(options);
    held->graph = make_graph(profile, held->settings, error);
    fw_scene *scene =
        held->graph ? fw_picture_new(held->graph, &held->settings->page, error) : NULL;
    if (scene)
        scene->owner = (fw_owner){held, release};
    else
        release(held);
    return scene;
}

bool fw_scene_write(const fw_scene *scene, fw_output_format format, fw_write_fn *write,
                    void *closure, fw_error **error)
{
    return fw_picture_write(scene, format, write, closure, error);
}

bool fw_scene_write_file(const fw_scene *scene, fw_output_format format, const char *path,
                         fw_error **error)
{
    fw_file *file = fw_file_new(path, error);
    bool ok = file && fw_scene_write(scene, format, fw_file_write, file, error) &&
              fw_files_save(&file, 1, error);
    fw_file_free(file);
    return ok;
}
