# Shadowbench {{id}}. Grows the selected Paper2D sprites on every side, to hold their shadows.
# Run it from Tools > Execute Python Script. Running it again does not grow them twice.
import unreal

GROWTH = {{growth}}
TAG = "ShadowbenchGrowth"

for sprite in unreal.EditorUtilityLibrary.get_selected_assets():
    if not isinstance(sprite, unreal.PaperSprite):
        continue
    more = GROWTH - int(unreal.EditorAssetLibrary.get_metadata_tag(sprite, TAG) or 0)
    corner = sprite.get_editor_property("source_uv")
    size = sprite.get_editor_property("source_dimension")
    sprite.set_editor_property("source_uv", unreal.Vector2D(corner.x - more, corner.y - more))
    sprite.set_editor_property("source_dimension", unreal.Vector2D(size.x + 2 * more, size.y + 2 * more))
    unreal.EditorAssetLibrary.set_metadata_tag(sprite, TAG, str(GROWTH))
    unreal.EditorAssetLibrary.save_loaded_asset(sprite)
