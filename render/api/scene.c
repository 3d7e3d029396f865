/* The library's calls that make and write a picture. */
#include "layout/new_graph.h"
#include "layout/preset.h"
#include "options/options.h"
#include "viewer/picture.h"

fw_scene *fw_scene_new(const fw_profile *profile, const fw_options *options, fw_error **error)
{
    g_autoptr(fw_pool) pool = fw_pool_new();
    fw_settings *s = fw_pool_keep(pool, fw_settings_new(options), (GDestroyNotify)fw_settings_free);
    if (!fw_page_choose_font(&s->page, &s->select.messages, error))
        return NULL;
    g_autoptr(fw_selection) selection = fw_graph_select(profile, &s->select, &s->graph, error);
    const fw_graph *graph =
        selection ? fw_graph_new(pool, selection, NULL, &s->graph, error) : NULL;
    fw_scene *scene = graph ? fw_picture_new(graph, &s->page, error) : NULL;
    if (scene)
        fw_scene_adopt(scene, g_steal_pointer(&pool));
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
