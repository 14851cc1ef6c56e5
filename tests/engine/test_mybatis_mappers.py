from tests import labelled

JAVA = {
    "shop/OrderMapper.java": """
        package shop;
        import java.util.List;
        import org.apache.ibatis.annotations.Param;

        public interface OrderMapper {
            List<Object> sorted(@Param("column") String order, @Param("owner") String owner, int count);
            List<Object> search(Filter filter);
            void remove(@Param("ids") List<String> ids);
            List<Object> archived(String table);
        }
    """,
    "shop/Filter.java": """
        package shop;
        public class Filter { String text; String sort; Integer limit; }
    """,
    "shop/Orders.java": """
        package shop;
        import java.util.List;
        import org.springframework.web.bind.annotation.*;

        class Orders {
            OrderMapper mapper;

            @GetMapping("/orders")
            void list(String text, int count, Filter filter, @RequestParam List<String> ids) {
                mapper.sorted(text, text, count);
                mapper.search(filter);
                mapper.remove(ids);
                mapper.archived("orders_2020");
            }
        }
    """,
}


def mapper(statements, namespace="shop.OrderMapper"):
    return {"resources/OrderMapper.xml": f'<mapper namespace="{namespace}">{statements}</mapper>'}


def injected(files):
    return [site.line for site in labelled.findings(labelled.analyse(JAVA | files)) if site.rule == "sql-injection"]


def test_reports_each_placeholder_that_a_request_fills():
    xml = """
        <?xml version="1.0" encoding="UTF-8"?>
        <!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "mybatis-3-mapper.dtd">
        <mapper namespace="shop.OrderMapper">
          <sql id="order">
            ORDER BY ${sort} <!-- expect: CWE-89 -->
          </sql>
          <sql id="columns">${alias}.id</sql> <!-- safe: CWE-89 -->
          <select id="sorted">
            <!-- 订单 ${owner} -->
            SELECT * FROM orders WHERE owner = #{owner} <!-- safe: CWE-89 -->
            ORDER BY ${column} <!-- expect: CWE-89 -->
            LIMIT ${count} <!-- safe: CWE-89 -->
          </select>
          <select id="search">
            SELECT <include refid="columns"><property name="alias" value="o"/></include> FROM orders o
            <if test="text != null"><![CDATA[ WHERE a < 1 AND b LIKE '%${text}%' ]]></if> <!-- expect: CWE-89 -->
            <include refid="order"/>
            LIMIT ${limit} <!-- safe: CWE-89 -->
          </select>
          <delete id="remove">
            DELETE FROM orders WHERE id IN
            <foreach collection="ids" item="id" separator=",">${id}</foreach> <!-- expect: CWE-89 -->
          </delete>
          <select id="archived">SELECT * FROM ${table}</select> <!-- safe: CWE-89 -->
        </mapper>
    """
    labelled.check(JAVA | {"resources/OrderMapper.xml": xml})


def test_a_finding_covers_its_placeholder_after_wide_characters():
    facts = labelled.analyse(JAVA | mapper('<select id="sorted">\n订单 ${count} 订 ${column}</select>'))
    (found,) = (site for site in labelled.findings(facts) if site.rule == "sql-injection")
    assert (found.line, found.column, found.text) == (2, 15, "${column}")


def test_a_mapper_of_another_interface_is_not_linked():
    assert injected(mapper('<select id="sorted">${column}</select>', "other.OrderMapper")) == []


def test_fragments_that_include_each_other_are_read_once():
    fragments = '<sql id="a"><include refid="b"/></sql><sql id="b">\n${column}<include refid="a"/></sql>'
    assert injected(mapper(fragments + '<select id="sorted"><include refid="a"/></select>')) == [2]


def test_statements_before_a_syntax_error_still_count():
    assert injected(mapper('<select id="sorted">${column}</select><select')) == [1]
